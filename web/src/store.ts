/** The page's state: the design with its history, and the last artwork that could be made of it. */

import { useEffect, useState } from "preact/hooks";
import { Cancelled, Engine, Refusal } from "./engine";
import { convertedByBrowser, files } from "./files";
import { keepWork } from "./keeping";
import type { Catalog, Design, Form, Summary } from "./protocol";

/** Changes of one setting that are less than this many milliseconds apart are undone together. */
const TYPING_PAUSE = 900;
/** Work that has run for this many milliseconds is cancelled by a newer design. Shorter work costs less than a new worker. */
const PATIENCE = 350;

export interface Shown {
  design: Design;
  summary: Summary;
}

export interface Task {
  label: string;
  /** The share that is done, if it is known. */
  share?: number;
  cancel: () => void;
}

export class Store {
  catalog: Catalog = { modes: [], presets: [], palettes: [], shapes: [] };
  form: Form = { sections: [], command: "" };
  /** Whether the form of the present design is still to come. It can come after the picture, because another worker makes it. */
  awaitsForm = false;
  shown: Shown | null = null;
  problem: { message: string; setting: string | null } | null = null;
  /** The outcome of the user's last action. */
  notice = "";
  drawing: Task | null = null;
  downloading: Task | null = null;
  past: Design[] = [];
  future: Design[] = [];

  /** The engines for what is answered at once, and for the artwork. */
  readonly quick = new Engine();
  readonly art = new Engine((share) => this.update({ drawing: this.drawing && { ...this.drawing, share } }));

  private readonly listeners = new Set<() => void>();
  private lastChange = { setting: "", at: 0 };
  /** When the running attempt to make an artwork began, if there is one. */
  private makingSince: number | null = null;

  constructor(public design: Design) {}

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  update(changes: Partial<Pick<Store, "catalog" | "form" | "awaitsForm" | "shown" | "problem" | "notice" | "drawing" | "downloading">>) {
    Object.assign(this, changes);
    this.listeners.forEach((listener) => listener());
  }

  /** A setting's value: the chosen one, or else the one that the shown artwork has. */
  value(setting: string): string {
    // A design that cannot be made yet, such as a portrait with no photo, must not show the values of the one before it.
    const { mode, redo, typed } = this.shown?.design ?? {};
    const isOfShown = mode === this.design.mode && redo === this.design.redo && (redo || typed?.preset === this.design.typed.preset);
    return this.design.typed[setting] ?? (isOfShown ? this.shown?.summary.values[setting] : undefined) ?? "";
  }

  /** Shows a failure beside its setting, or else beside `likely`. */
  report(error: unknown, likely: string | null = null) {
    if (error instanceof Cancelled) return;
    const message = error instanceof Error ? error.message : String(error);
    this.update({ problem: { message, setting: (error instanceof Refusal ? error.setting : null) ?? likely } });
  }

  /** Makes a design the present one, as a step that can be undone. */
  commit(design: Design, setting = "") {
    const isTyping = setting && setting === this.lastChange.setting && Date.now() - this.lastChange.at < TYPING_PAUSE;
    if (!isTyping) this.past.push(this.design);
    this.future = [];
    this.lastChange = { setting, at: Date.now() };
    this.show(design);
  }

  /** Changes settings, of which `null` restores the default. The first is the one that the user touched. */
  set(changes: Record<string, string | null>) {
    const typed = Object.entries({ ...this.design.typed, ...changes }).filter((entry): entry is [string, string] => entry[1] !== null);
    const before = this.design;
    const design = { ...before, typed: Object.fromEntries(typed) };
    this.commit(design, Object.keys(changes)[0]);
    this.settled = this.settle(design, changes).catch((error) => this.report(error));
  }

  /** Resolves once the core has taken out of the design whatever conflicts with its latest change. */
  private settled: Promise<void> = Promise.resolve();

  private async settle(design: Design, changes: Record<string, string | null>) {
    let result = design;
    for (const [name, value] of Object.entries(changes)) {
      const { mode, typed, redo } = await this.quick.call("change", { design: result, name, value });
      result = { mode, typed, redo };
    }
    if (this.design === design) this.design = result;
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  private travel(from: Design[], to: Design[]) {
    const design = from.pop();
    if (!design) return;
    to.push(this.design);
    this.lastChange = { setting: "", at: 0 };
    this.show(design);
  }

  /** Sets the design, and starts the work that follows from it. */
  show(design: Design) {
    this.design = design;
    this.update({ notice: "", awaitsForm: true });
    if (this.makingSince === null) void this.makeLatest();
    else if (Date.now() - this.makingSince > PATIENCE) this.art.cancel();
    else setTimeout(() => this.makingSince !== null && this.making !== this.design && Date.now() - this.makingSince > PATIENCE && this.art.cancel(), PATIENCE);
    queueMicrotask(() => void this.settled.then(() => this.keepAndDescribe()));
  }

  private keepAndDescribe() {
    const { design } = this;
    keepWork(design).catch(() => this.update({ notice: "This browser will not keep your work, so download it before you leave." }));
    // A design that has no form has no artwork either, and that failure is the one to show.
    const described = this.quick.call("form", { design }).catch(() => this.form);
    void described.then((form) => design === this.design && this.update({ form, awaitsForm: false }));
  }

  /** The design that is being made. */
  private making: Design | null = null;

  /** Makes the design's artwork, and goes on while the design changes meanwhile. */
  private async makeLatest() {
    const cancel = () => {
      this.art.cancel();
      this.update({ notice: "Stopped. The picture is the last one that was finished." });
    };
    this.makingSince = Date.now();
    do {
      await Promise.resolve();
      await this.settled;
      const design = (this.making = this.design);
      this.makingSince = Date.now();
      this.update({ drawing: { label: "Drawing", cancel } });
      try {
        this.update({ shown: { design, summary: await this.art.call("make", { design }) }, problem: null });
      } catch (error) {
        if (design === this.design && !(await this.decodeInBrowser(error))) this.report(error, this.lastChange.setting || null);
      }
    } while (this.making !== this.design);
    this.makingSince = null;
    this.update({ drawing: null });
  }

  /** Replaces a picture that the core could not read with one that the browser has decoded, and says whether it did. */
  private async decodeInBrowser(error: unknown): Promise<boolean> {
    if (!(error instanceof Refusal) || !error.setting) return false;
    const { design } = this;
    const name = design.typed[error.setting] ?? "";
    const converted = files.has(name) && (await convertedByBrowser(name, error.message));
    if (converted && design === this.design) this.show({ ...design, typed: { ...design.typed, [error.setting]: converted } });
    return Boolean(converted);
  }
}

/** Renders a component again whenever the store changes. */
export function useStore(store: Store) {
  const [, setVersion] = useState(0);
  useEffect(() => {
    setVersion((version) => version + 1);
    return store.subscribe(() => setVersion((version) => version + 1));
  }, [store]);
}
