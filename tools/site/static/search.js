// Find the sections that hold every word typed. The build lists them in search.json.

const MOST = 40;
const [query, count, found, entry] = ["query", "count", "found", "entry"].map(
  (id) => /** @type {any} */ (document.getElementById(id)),
);
/** Each section's address, page, heading and words. @type {string[][]} */
const sections = await (await fetch("search.json")).json();
/** @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll(/[-–]/g, " ");

function search() {
  const words = plain(query.value).split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const uses = (text) => words.reduce((sum, word) => sum + Math.min(4, plain(text).split(word).length - 1), 0);
  const hits = sections
    .filter(([, ...texts]) => words.length && words.every((word) => plain(texts.join(" ")).includes(word)))
    .map((section) => ({ section, score: 2 * uses(section[1]) + 6 * uses(section[2]) + uses(section[3]) }))
    .sort((a, b) => b.score - a.score);
  count.textContent = words.length ? `Sections found: ${hits.length}.` : "";
  found.replaceChildren(
    ...hits.slice(0, MOST).map(({ section: [address, page, heading, text] }) => {
      const item = entry.content.cloneNode(true);
      const [label, link, excerpt] = item.firstElementChild.children;
      const from = text.lastIndexOf(" ", plain(text).indexOf(words[0]) - 70) + 1;
      label.textContent = page;
      Object.assign(link, { href: address, textContent: heading });
      excerpt.textContent = `${from ? "…" : ""}${text.slice(from, from + 200)}${from + 200 < text.length ? "…" : ""}`;
      return item;
    }),
  );
}

query.value = new URLSearchParams(location.search).get("q") ?? query.value;
query.addEventListener("input", search);
query.addEventListener("change", () => history.replaceState(null, "", `?${new URLSearchParams({ q: query.value })}`));
search();
