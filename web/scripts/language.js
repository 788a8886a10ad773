// The player's language, theme and last choice of game, from the first paint on.

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(`keltis:${scope}:${key}`)) ?? {};
  } catch {
    return {}; // Storage is turned off, or the entry is damaged.
  }
}

function applySettings() {
  const { language, theme } = stored("settings");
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
  fillInForm();
  say("downloading");
  root.removeAttribute("data-translating");
}

/** An early tap on Play starts the game that the form shows, so the form must be as it was left. */
function fillInForm() {
  const values = stored("setup");
  const forgetSummary = () => document.querySelectorAll("#setup output").forEach((words) => (words.value = ""));
  if (root.toggleAttribute("data-returning", "game" in values)) forgetSummary(); // It is of the usual game.
  for (const field of document.querySelectorAll("#setup [name]")) {
    const value = values[field.name];
    if (typeof value !== "string") continue;
    if (["radio", "checkbox"].includes(field.type)) field.checked ||= field.value === value;
    else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
  }
  // Only Python can translate the summary, or sum up a change.
  if ("game" in values && values["summary-language"] !== root.lang) forgetSummary();
  const fold = document.querySelector("#setup details");
  fold.addEventListener("change", () => root.dataset.state === "loading" && forgetSummary());
}

function text(name) {
  return config.texts[root.lang][name];
}
