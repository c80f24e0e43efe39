
"use strict";
const root = document.documentElement;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// A browser may refuse storage to a file. A choice then lasts for the visit.
function stored(key, value) {
  try {
    if (value) localStorage.setItem(`mcpgen.${key}`, value);
    return localStorage.getItem(`mcpgen.${key}`);
  } catch {
    return value;
  }
}

// Theme, and the contents on a phone
const menu = one("#menu");
const showMenu = (shown) => menu.setAttribute("aria-expanded", shown);
for (const control of all("#side [hidden]")) control.hidden = false;
menu.onclick = () => showMenu(menu.getAttribute("aria-expanded") === "false");
for (const link of all("#side a")) link.onclick = () => showMenu(false);
if (stored("theme")) root.dataset.theme = stored("theme");
one("#theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const dark = (root.dataset.theme ?? system) === "dark";
  root.dataset.theme = stored("theme", dark ? "light" : "dark");
};

// Code
const languages = all("pre", one(".tabbed") ?? document.head).map((pre) => pre.dataset.language);
root.dataset.shown = languages.find((name) => name === stored("language")) ?? languages[0] ?? "";

const TOKEN = new RegExp(
  [
    /(?<key>"(?:[^"\\\n]|\\.)*"(?=:))/,
    /(?<string>"(?:[^"\\\n]|\\.)*"|'[^'"\n]*')/,
    /(?<comment># .*)/,
    /(?<keyword>\b(?:as|async|await|const|curl|from|import|lambda|with)\b(?![=:]))/,
    /(?<number>(?<![\w.:/-])-?\d[\d.]*(?![\w:])|\b(?:true|false|null|True|False|None)\b)/,
  ].map(({ source }) => source).join("|"),
  "g",
);

function highlight(pre) {
  const text = pre.textContent;
  let end = 0;
  pre.replaceChildren();
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    pre.append(text.slice(end, index), element("span", kind, token));
    end = index + token.length;
  }
  pre.append(text.slice(end));
}

function markTabs(within) {
  for (const tab of all(".tabs button", within)) {
    tab.setAttribute("aria-pressed", tab.textContent === root.dataset.shown);
  }
}

function tabFor(language) {
  const tab = element("button", "", language);
  tab.onclick = () => {
    // Every example changes height, and this one must stay under the pointer.
    const before = tab.getBoundingClientRect().top;
    root.dataset.shown = stored("language", language);
    markTabs(document);
    scrollBy(0, tab.getBoundingClientRect().top - before);
  };
  return tab;
}

function copyButton(block) {
  const button = element("button", "copy", "Copy");
  button.onclick = async () => {
    const pre = all("pre", block).find((each) => each.offsetParent);
    try {
      await navigator.clipboard.writeText(pre.textContent);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    } catch {
      getSelection().selectAllChildren(pre);
    }
  };
  return button;
}

for (const block of all(".code")) {
  if (block.matches(".tabbed")) {
    block.prepend(element("div", "tabs"));
    block.firstChild.append(...languages.map(tabFor));
  }
  block.append(copyButton(block));
}
markTabs(document);

// A page may hold hundreds of tools, so code is coloured only as it comes near.
const nearing = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    nearing.unobserve(target);
    all("pre:not(.plain)", target).forEach(highlight);
  }
}, { rootMargin: "100%" });
for (const panel of all(".panel")) nearing.observe(panel);

// Where the reader is
const parts = all("nav a").map((link) => ({
  link,
  part: document.getElementById(link.getAttribute("href").slice(1)),
}));
const links = new Map(parts.map(({ link, part }) => [part, link]));
const passing = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    one("nav [aria-current]")?.removeAttribute("aria-current");
    const link = links.get(target);
    link.setAttribute("aria-current", "location");
    const list = one(".links");
    const [inner, outer] = [link, list].map((each) => each.getBoundingClientRect());
    if (inner.top < outer.top || inner.bottom > outer.bottom) {
      list.scrollTop += inner.top - outer.top - outer.height / 2;
    }
  }
}, { rootMargin: "-12% 0px -87%" });
for (const { part } of parts) passing.observe(part);

// Search
const search = one("#search");
const folded = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();

// Not the code, in which every example says much the same.
const proseOf = (part) => (part.matches("article") ? all("header, .about, q", part) : [part]);

// Marks the words, and unfolds the fields that hold them.
function reveal(parts, words) {
  const ranges = [];
  for (const prose of parts.flatMap(proseOf)) {
    const texts = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      // Unit by unit, so that offsets stay those of the page.
      const text = node.data.replace(/[^ -@[-~]/g, (unit) => folded(unit)[0] ?? unit);
      for (const word of words.filter((word) => text.includes(word))) {
        for (let at = -1; (at = text.indexOf(word, at + 1)) >= 0; ) {
          ranges.push(new StaticRange({
            startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length,
          }));
        }
        let list = node.parentElement;
        while ((list = list.closest("details > :not(summary)")?.parentElement)) list.open = true;
      }
    }
  }
  CSS.highlights?.set("found", ranges.reduce((marks, range) => marks.add(range), new Highlight()));
}

function filter() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  for (const entry of parts) {
    entry.text ??= folded(proseOf(entry.part).map((each) => each.textContent).join(" "));
    entry.link.hidden = entry.part.hidden = !words.every((word) => entry.text.includes(word));
  }
  for (const group of all(".group, .kind")) {
    group.hidden = !one(":scope > :is(a, article):not([hidden])", group);
  }
  const shown = parts.map(({ part }) => part).filter((part) => !part.hidden);
  const found = `${shown.length || "No"} ${shown.length === 1 ? "match" : "matches"} for “${search.value.trim()}”`;
  one("#found").textContent = words.length ? found : "";
  // A letter or two is in nearly every field, and would unfold them all.
  reveal(shown.slice(0, 50), words.filter((word) => !/^[ -~]{1,2}$/.test(word)));
}

function clearSearch() {
  search.value = "";
  filter();
}

search.oninput = () => {
  filter();
  scrollTo(0, 0);
};
search.onkeydown = ({ key }) => {
  if (key === "Escape") clearSearch();
  if (key !== "Enter") return;
  const shown = all("nav a:not([hidden])");
  const named = shown.filter((link) => folded(link.textContent).includes(folded(search.value.trim())));
  named.sort((first, second) => first.textContent.length - second.textContent.length);
  (named[0] ?? shown[0])?.click();
};
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  showMenu(true);
  search.focus();
});
// A link, or the Back button, may lead to something that the search has hidden.
addEventListener("hashchange", () => {
  if (!one(":target[hidden]")) return;
  clearSearch();
  one(":target").scrollIntoView();
});
