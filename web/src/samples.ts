/** The example that each design opens with, and its picture. */

import type { Design } from "./protocol";
import book from "./thumbnails/book.webp";
import card from "./thumbnails/card.webp";
import logo from "./thumbnails/logo.webp";
import portrait from "./thumbnails/portrait.webp";
import record from "./thumbnails/record.webp";
import vows from "./thumbnails/vows.webp";
import walk from "./thumbnails/walk.webp";
import poem from "../../docs/gallery/poem.txt";
import sonnet from "../../docs/gallery/sonnet.txt";
import vowsText from "../../docs/gallery/vows.txt";

/** The name of the design that has no preset. */
export const PLAIN = "walk";

export const THUMBNAILS: Record<string, string> = { book, card, logo, portrait, record, vows, walk };

export const SAMPLES: Record<string, Record<string, string>> = {
  vows: {
    text: vowsText.trim(),
    highlight: "Eleanor,Thomas",
    caption: "Eleanor & Thomas\n12 June 2027",
  },
  portrait: { text: poem },
  record: { text: poem, caption: "The Long Way Round\nSide A" },
  book: { text: `${sonnet}\n${poem}\n`.repeat(12), caption: "The Line" },
  card: { text: "Happy birthday, Mia! You are seven today, and we love you to the moon and back.", highlight: "Mia" },
  logo: { text: "Good coffee, good company" },
  [PLAIN]: { text: "Take the long way round, and bring the whole story home." },
};

export const FIRST_DESIGN: Design = { mode: "text", typed: { preset: "vows", seed: "3", ...SAMPLES.vows } };
