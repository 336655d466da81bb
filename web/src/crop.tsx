/** The whole photo, with a frame that can be dragged and resized. */

import { useEffect, useRef, useState } from "preact/hooks";
import { imageOf } from "./engine";
import { Pixels, type WithStore } from "./parts";
import type { Crop } from "./protocol";

/** The longer side of the photo as it is shown, in pixels. */
const PHOTO_SIDE = 700;
/** The smallest side of the frame, and its move for one press of an arrow key, in shares of the photo. */
const [MIN_SIDE, KEY_STEP] = [0.05, 0.02];
const KEY_DIRECTIONS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

function adjusted([x, y, width, height]: Crop, across: number, down: number, isResized: boolean): Crop {
  return isResized
    ? [x, y, clamp(width + across, MIN_SIDE, 1 - x), clamp(height + down, MIN_SIDE, 1 - y)]
    : [clamp(x + across, 0, 1 - width), clamp(y + down, 0, 1 - height), width, height];
}

function parsed(typed: string | undefined): Crop | undefined {
  const shares = typed?.split(",").map(Number) ?? [];
  return shares.length === 4 && shares.every(Number.isFinite) ? (shares as Crop) : undefined;
}

export function CropEditor({ store }: WithStore) {
  const [photo, setPhoto] = useState<ImageData | null>(null);
  const [dragged, setDragged] = useState<Crop | null>(null);
  const drag = useRef<{ from: Crop; x: number; y: number; isResized: boolean }>(null);
  const whole = useRef<HTMLDivElement>(null);
  const { shown } = store;
  useEffect(() => {
    // A saved portrait has no whole photo, and so nothing to crop.
    if (shown) store.art.call("photo", { design: shown.design, side: PHOTO_SIDE }).then((pixels) => setPhoto(imageOf(pixels)), () => setPhoto(null));
  }, [shown?.design.typed.photo, shown?.design.redo, photo === null && shown]);

  const crop = dragged ?? parsed(store.design.typed.crop) ?? shown?.summary.crop;
  if (!photo || !crop) return null;
  const choose = (chosen: Crop) => store.set({ crop: chosen.map((share) => share.toFixed(3)).join(",") });
  const [left, top, width, height] = crop.map((share) => `${100 * share}%`);
  const begin = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { from: crop, x: event.clientX, y: event.clientY, isResized: event.target !== event.currentTarget };
  };
  const move = (event: PointerEvent) => {
    const [held, box] = [drag.current, whole.current?.getBoundingClientRect()];
    if (held && box) setDragged(adjusted(held.from, (event.clientX - held.x) / box.width, (event.clientY - held.y) / box.height, held.isResized));
  };
  const end = () => {
    if (dragged) choose(dragged);
    drag.current = null;
    setDragged(null);
  };
  const press = (event: KeyboardEvent) => {
    const direction = KEY_DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    choose(adjusted(crop, KEY_STEP * direction[0], KEY_STEP * direction[1], event.shiftKey));
  };
  return (
    <div class="crop" ref={whole}>
      <Pixels image={photo} />
      <div
        role="group"
        tabIndex={0}
        aria-label="Crop. Drag it or use the arrow keys; with Shift they resize it."
        style={{ left, top, width, height }}
        onPointerDown={begin}
        onPointerMove={move}
        onPointerUp={end}
        onPointerCancel={end}
        onKeyDown={press}
      >
        <i />
      </div>
    </div>
  );
}
