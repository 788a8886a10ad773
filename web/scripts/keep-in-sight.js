// Wherever a <keep-in-sight> appears in a section that scrolls, that section scrolls to it. The page never does.

customElements.define("keep-in-sight", class extends HTMLElement {
  connectedCallback() {
    requestAnimationFrame(() => {
      const box = this.closest("section");
      if (!box) return;
      const own = this.parentElement.getBoundingClientRect(), around = box.getBoundingClientRect();
      if (own.top < around.top || own.bottom > around.bottom) box.scrollTop += own.top - around.top - around.height / 2;
    });
  }
});
