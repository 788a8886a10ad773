// What in the page is clipped, covered, overlapping or tiny, one line for each fault. See geometry.py.
(mayScroll) => {
  const SLACK = 1.5; // px
  const LEAST_TYPE = 8; // px
  const faults = new Set();
  const style = getComputedStyle;
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const width = (box) => Math.max(0, box.right - box.left);
  const height = (box) => Math.max(0, box.bottom - box.top);
  const area = (box) => width(box) * height(box);
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    && !element.closest(".sr-only, .until-focused, [inert]");
  const named = (element) => {
    const home = element.parentElement?.closest("[id]")?.id;
    return element.id ? `#${element.id}` : `#${home} ${[element.localName, ...element.classList].join(".")}`;
  };

  const root = document.getElementById("screen");
  const controls = [...root.querySelectorAll("button, input, select, a[href]")].filter(isShown)
    .map((element) => ({ element, box: element.getBoundingClientRect(), name: named(element) }));
  const texts = [];
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const node = walker.currentNode, element = node.parentElement, range = new Range();
    if (!node.data.trim() || !isShown(element)) continue;
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      const air = line.height * 0.23; // above and below the letters
      const box = { left: line.left, right: line.right, top: line.top + air, bottom: line.bottom - air };
      if (area(box)) texts.push({ element, node, box, name: `"${node.data.trim().slice(0, 24)}" in ${named(element)}` });
    }
  }

  // So much must be left of a text that ends in an ellipsis.
  const leastEms = (element) =>
    element.closest(".sum") ? Infinity : element.closest("bdi") ? 2.5 : element.closest(".deeds") ? 10 : Infinity;

  // Cuts an item's box down to what can be seen of it now.
  const clip = (item) => {
    let scrolled = false;
    for (let frame = item.node ? item.element : item.element.parentElement; frame; frame = frame.parentElement) {
      const isPage = frame === document.documentElement, { overflowX, overflowY, textOverflow, fontSize, contain } = style(frame);
      if (!isPage && overflowX === "visible" && overflowY === "visible" && !/paint|strict|content/.test(contain)) continue;
      const edge = isPage ? { left: 0, top: 0, right: frame.clientWidth, bottom: frame.clientHeight } : frame.getBoundingClientRect();
      const left = shared(item.box, edge);
      const isCut = width(item.box) - width(left) > SLACK || height(item.box) - height(left) > SLACK;
      const isShortened = textOverflow === "ellipsis" && width(left) >= leastEms(item.element) * parseFloat(fontSize);
      const isInReach = item.box.left >= edge.left - SLACK && item.box.right <= edge.right + SLACK;
      scrolled ||= isCut && (mayScroll || item.element.closest(".log")) && (isPage ? isInReach : /auto|scroll/.test(overflowY));
      if (isCut && !scrolled && !isShortened) faults.add(`clipped: ${item.name} by ${isPage ? "the screen" : named(frame)}`);
      item.box = left;
      if (!area(left)) return;
    }
  };
  [...controls, ...texts].forEach(clip);

  const middle = ({ left, right, top, bottom }, along = 0.5) => [left + (right - left) * along, (top + bottom) / 2];
  const inView = (item) => width(item.box) > SLACK && height(item.box) > SLACK;
  for (const { element, box, name } of controls.filter(inView)) {
    const top = document.elementFromPoint(...middle(box));
    if (top && !element.contains(top) && !top.contains(element)) faults.add(`covered: ${name} by ${named(top)}`);
  }

  for (const { element, name } of texts.filter(inView)) {
    if (parseFloat(style(element).fontSize) < LEAST_TYPE) faults.add(`tiny: ${name} at ${style(element).fontSize}`);
  }

  // Things that let the pointer through hide text all the same.
  const hollow = [...root.querySelectorAll("*")].filter((element) => style(element).pointerEvents === "none")
    .map((element) => [element, element.getAttribute("style")]);
  for (const [element] of hollow) element.style.setProperty("pointer-events", "auto", "important");
  const paints = (element) => element instanceof SVGElement ? element.localName !== "svg"
    : style(element).backgroundImage !== "none" || !/(^rgba.*,|\/) 0(\.[0-4]\d*)?\)$/.test(style(element).backgroundColor);
  const tucked = new Set();
  for (const text of texts.filter(inView)) {
    for (const along of [0.15, 0.5, 0.85]) {
      if (document.elementFromPoint(...middle(text.box, along))?.contains(text.element)) continue; // Much the quicker question.
      const stack = document.elementsFromPoint(...middle(text.box, along));
      const above = stack.slice(0, Math.max(0, stack.findIndex((other) => other.contains(text.element))));
      const cover = above.find((other) => !text.element.contains(other) && isShown(other) && paints(other));
      if (cover && text.element.closest("[data-stacked]")?.contains(cover)) tucked.add(text);
      else if (cover) faults.add(`covered: ${text.name} by ${named(cover)}`);
    }
  }
  for (const [element, own] of hollow) own === null ? element.removeAttribute("style") : element.setAttribute("style", own);

  const compare = (items, overlap) => items.forEach((one, place) => {
    for (const other of items.slice(place + 1)) {
      if (overlap(one, other, shared(one.box, other.box))) faults.add(`overlapping: ${one.name} and ${other.name}`);
    }
  });
  compare(texts.filter((text) => !tucked.has(text)), (one, other, both) => one.node !== other.node && width(both) > SLACK && height(both) > SLACK);
  compare(controls, (one, other, both) => {
    const share = one.element.closest("[data-stacked]")?.contains(other.element) ? 0.35 : 0.15;
    return area(both) > share * Math.min(area(one.box), area(other.box));
  });
  return [...faults];
}
