/** The words of a text, as the core compares them for highlighting. */

/** A word in lower case and without its punctuation. */
export const keyOf = (word: string) => word.toLowerCase().replace(/[^\p{L}\p{N}\p{M}\p{S}&@#%§]/gu, "");

export const phrasesOf = (highlight: string) => highlight.split(/[,\n]/).map((phrase) => phrase.trim()).filter(Boolean);

/** Each distinct word once, by its key, without the punctuation round it. */
export function distinctWords(text: string): Map<string, string> {
  const words = new Map<string, string>();
  for (const word of text.split(/\s+/).filter(keyOf)) {
    if (!words.has(keyOf(word))) words.set(keyOf(word), word.replace(/^\p{P}+|\p{P}+$|,/gu, "") || word);
  }
  return words;
}

/** The highlighted phrases that are still in a text. */
export function highlightsIn(text: string, highlight: string): string {
  const keys = (words: string) => ` ${words.split(/\s+/).map(keyOf).filter(Boolean).join(" ")} `;
  const all = keys(text);
  return phrasesOf(highlight).filter((phrase) => all.includes(keys(phrase))).join(",");
}
