// The player's language and theme, from the first paint on.

function storedSettings() {
  try {
    return JSON.parse(localStorage.getItem(`keltis:${scope}:settings`)) ?? {};
  } catch {
    return {}; // Storage is turned off, or the entry is damaged.
  }
}

function applySettings() {
  const { language, theme } = storedSettings();
  const wishes = [language, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
  root.lang = wishes.find((wish) => Object.keys(config.texts).includes(wish)) ?? "en";
  root.dataset.theme = ["light", "dark"].includes(theme) ? theme : "auto";
  root.toggleAttribute("data-translating", root.lang !== "en");
}

/** Replace the English that the page comes in. */
function showLanguage() {
  for (const template of document.querySelectorAll("template[data-language]")) {
    if (template.dataset.language === root.lang) document.getElementById("app").replaceChildren(template.content);
    template.remove();
  }
  say("downloading");
  root.removeAttribute("data-translating");
}

function text(name) {
  return config.texts[root.lang][name];
}
