/** A strip of the same design with other seeds. */

import { useEffect, useRef, useState } from "preact/hooks";
import { freshSeed } from "./actions";
import { Engine, imageOf } from "./engine";
import { Icon, Pixels, type WithStore } from "./parts";
import type { Design } from "./protocol";

const COUNT = 6;
/** The longer side of a variation, in pixels. */
const SIDE = 200;
/** The variations wait this many milliseconds for the design to rest. */
const DELAY = 500;

const engine = new Engine();

async function drawn(design: Design): Promise<ImageData> {
  const { size } = await engine.call("make", { design });
  const scale = SIDE / Math.max(...size);
  const [width, height] = [Math.round(size[0] * scale), Math.round(size[1] * scale)];
  return imageOf(await engine.call("draw", { design, progress: 1, width, height, scale, x: 0, y: 0 }));
}

export function Variations({ store }: WithStore) {
  const [seeds, setSeeds] = useState(() => Array.from({ length: COUNT }, freshSeed));
  const [images, setImages] = useState<Record<string, ImageData>>({});
  const design = store.shown?.design;
  // Choosing one of the variations changes only the seed, and leaves the strip as it is.
  const key = JSON.stringify(design && { ...design, typed: { ...design.typed, seed: "" } });
  const latest = useRef(0);
  useEffect(() => {
    const run = ++latest.current;
    const drawAll = async (design: Design) => {
      for (const seed of seeds) {
        const image = await drawn({ ...design, typed: { ...design.typed, seed } });
        if (run !== latest.current) return;
        setImages((images) => ({ ...images, [seed]: image }));
      }
    };
    setImages({});
    // A variation that cannot be made stays blank, and choosing it shows the reason.
    const timer = setTimeout(() => void (design && drawAll(design).catch(() => undefined)), DELAY);
    return () => {
      clearTimeout(timer);
      if (engine.isBusy) engine.cancel();
    };
  }, [key, seeds]);

  const shuffle = () => {
    setSeeds(seeds.map(freshSeed));
    store.set({ seed: freshSeed() });
  };
  return (
    <section class="variations" aria-label="Variations">
      <button class="shuffle" onClick={shuffle}>
        <Icon name="shuffle" />
        Shuffle
      </button>
      {seeds.map((seed, index) => {
        const image = images[seed];
        return (
          <button key={index} aria-label={`Variation ${seed}`} aria-pressed={seed === store.value("seed")} onClick={() => store.set({ seed })}>
            {image && <Pixels image={image} />}
          </button>
        );
      })}
    </section>
  );
}
