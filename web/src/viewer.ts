/** Showing an artwork on a canvas: zooming, panning and playing. The core draws only what is in view, at the screen's own pixels. */

import { imageOf } from "./engine";
import type { View } from "./protocol";
import type { Shown, Store } from "./store";

/** The share of the canvas that the whole page takes. */
const FIT_SHARE = 0.92;
/** The most zoom shows this many of the page's pixels across the canvas, or is this many times, whichever is more. */
const [CLOSEST_PIXELS, MAX_ZOOM] = [60, 20];
const PLAY_MILLISECONDS = 7000;
/** The most pixels on the longer side of what is drawn while the picture plays. */
const PLAYING_SIDE = 900;

export class Viewer {
  zoom = 1;
  /** The point of the page that is in the middle of the canvas, in shares of the page. */
  private centre = { x: 0.5, y: 0.5 };
  private playingSince: number | null = null;
  /** The last pixels that the core drew, and the view of the page that they are. */
  private last: { bitmap: ImageBitmap; view: View; shown: Shown } | null = null;
  private isDrawing = false;
  private isStale = false;

  /** `onChange` is called when the zoom or the playing changes. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly store: Store,
    private readonly onChange: () => void,
  ) {}

  get isPlaying(): boolean {
    return this.playingSince !== null;
  }

  /** The whole page's place on the canvas, in the canvas's pixels. */
  private placed([width, height]: [number, number]): View {
    const { canvas, centre } = this;
    const scale = this.zoom * FIT_SHARE * Math.min(canvas.width / width, canvas.height / height);
    const [x, y] = [canvas.width / 2 - centre.x * width * scale, canvas.height / 2 - centre.y * height * scale];
    return { width: Math.round(width * scale), height: Math.round(height * scale), scale, x: Math.round(x), y: Math.round(y) };
  }

  /** Zooms by a factor about a point, and then moves. Both are in CSS pixels, the point from the canvas's middle. */
  move(factor: number, about = { x: 0, y: 0 }, by = { x: 0, y: 0 }) {
    const size = this.store.shown?.summary.size;
    if (!size) return;
    const [before, oldZoom] = [this.placed(size), this.zoom];
    this.zoom = Math.max(1, Math.min(oldZoom * factor, Math.max(MAX_ZOOM, Math.max(...size) / CLOSEST_PIXELS)));
    const grown = this.zoom / oldZoom;
    const reach = Math.min(0.5, (this.zoom - 1) / 2);
    const moved = (share: number, about: number, by: number, side: number) =>
      Math.max(0.5 - reach, Math.min(0.5 + reach, share + (devicePixelRatio * (about - (about + by) / grown)) / side));
    this.centre = { x: moved(this.centre.x, about.x, by.x, before.width), y: moved(this.centre.y, about.y, by.y, before.height) };
    this.onChange();
    this.refresh();
  }

  togglePlay() {
    this.playingSince = this.isPlaying ? null : performance.now();
    this.onChange();
    this.refresh();
  }

  /** Shows the last pixels in the present view at once, and asks the core for sharp ones. */
  refresh() {
    const { canvas } = this;
    const [width, height] = [Math.round(canvas.clientWidth * devicePixelRatio), Math.round(canvas.clientHeight * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.paint();
    this.isStale = true;
    if (!this.isDrawing) void this.drawLatest();
  }

  private paint() {
    const context = this.canvas.getContext("2d");
    if (!context || !this.last) return;
    const { bitmap, view, shown } = this.last;
    const page = this.placed(shown.summary.size);
    const grown = page.scale / view.scale;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.save();
    Object.assign(context, { shadowColor: "#0005", shadowBlur: 24 * devicePixelRatio, shadowOffsetY: 6 * devicePixelRatio, fillStyle: "#fff" });
    context.fillRect(page.x, page.y, page.width, page.height);
    context.restore();
    context.drawImage(bitmap, page.x - view.x * grown, page.y - view.y * grown, bitmap.width * grown, bitmap.height * grown);
  }

  /** The canvas counts what it has shown, so that tests and benchmarks can wait for it. */
  private count(name: "artworks" | "frames") {
    this.canvas.dataset[name] = String(Number(this.canvas.dataset[name] ?? 0) + 1);
  }

  private async drawLatest() {
    this.isDrawing = true;
    for (let shown = this.store.shown; shown && (this.isStale || this.isPlaying); shown = this.store.shown) {
      this.isStale = false;
      const progress = this.playingSince === null ? 1 : Math.min(1, (performance.now() - this.playingSince) / PLAY_MILLISECONDS);
      if (this.isPlaying && progress === 1) this.togglePlay();
      const page = this.placed(shown.summary.size);
      const [left, top] = [Math.max(0, page.x), Math.max(0, page.y)];
      const [width, height] = [Math.min(this.canvas.width, page.x + page.width) - left, Math.min(this.canvas.height, page.y + page.height) - top];
      if (width < 1 || height < 1) break;
      const detail = progress < 1 ? Math.min(1, PLAYING_SIDE / Math.max(width, height)) : 1;
      const [x, y] = [(page.x - left) * detail, (page.y - top) * detail];
      const view = { width: Math.ceil(width * detail), height: Math.ceil(height * detail), scale: page.scale * detail, x, y };
      try {
        const bitmap = await createImageBitmap(imageOf(await this.store.art.call("draw", { design: shown.design, progress, ...view })));
        if (this.last?.shown !== shown) this.count("artworks");
        this.last?.bitmap.close();
        this.last = { bitmap, view, shown };
        this.paint();
        this.count("frames");
      } catch (error) {
        this.store.report(error);
        if (this.isPlaying) this.togglePlay();
      }
    }
    this.isDrawing = false;
  }
}
