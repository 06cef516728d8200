import { encode } from 'fast-png'

type Colour = [number, number, number]

const [WIDTH, HEIGHT] = [1440, 720]
const RIDGES = 5

const PICTURES = {
  morning: { sky: [250, 226, 196], sun: [240, 150, 96], land: [28, 74, 62], sunAt: 0.7 },
  noon: { sky: [208, 232, 240], sun: [255, 250, 228], land: [18, 66, 98], sunAt: 0.28 },
  dusk: { sky: [122, 98, 160], sun: [255, 214, 140], land: [24, 20, 56], sunAt: 0.6 },
} satisfies Record<string, Record<'sky' | 'sun' | 'land', Colour> & { sunAt: number }>

export type Picture = keyof typeof PICTURES

/** A PNG of hills under a sun, painted back to front in each column of pixels. */
export function drawPicture(name: Picture): Uint8Array<ArrayBuffer> {
  const { sky, sun, land, sunAt } = PICTURES[name]
  const data = new Uint8ClampedArray(WIDTH * HEIGHT * 3)

  /** A pixel that the span only partly covers is blended, which smooths the edges. */
  function paint(x: number, top: number, bottom: number, colour: number[]): void {
    for (let y = Math.floor(top); y < bottom; y++) {
      const cover = Math.min(y + 1, bottom) - Math.max(y, top)
      for (let channel = 0, at = (y * WIDTH + x) * 3; channel < 3; channel++, at++) {
        data[at] = mix(data[at], colour[channel], cover)
      }
    }
  }

  for (let x = 0; x < WIDTH; x++) {
    paint(x, 0, HEIGHT, sky)
    const halfChord = Math.sqrt((HEIGHT / 7) ** 2 - (x - sunAt * WIDTH) ** 2)
    if (halfChord > 0) paint(x, HEIGHT / 3 - halfChord, HEIGHT / 3 + halfChord, sun)
    for (let ridge = 1; ridge <= RIDGES; ridge++) {
      const angle = (x / WIDTH) * (4 + ridge / 2) + ridge * 2.1 + sunAt * 9
      const top = HEIGHT * (0.34 + ridge * 0.105 + Math.sin(angle) * 0.055 + Math.sin(angle * 2.3) * 0.02)
      const colour = sky.map((value, channel) => mix(value, land[channel], ridge / RIDGES))
      paint(x, top, HEIGHT, colour)
    }
  }
  return new Uint8Array(encode({ width: WIDTH, height: HEIGHT, channels: 3, data }))
}

function mix(from = 0, to = 0, share: number): number {
  return from + (to - from) * share
}
