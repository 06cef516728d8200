const [EXTENSION, FRAME, TRAILER] = [0x21, 0x2c, 0x3b]
const [GRAPHIC_CONTROL, APPLICATION] = [0xf9, 0xff]

/** The application extensions to keep: the loop count, under its two names, and a colour profile. */
const KEPT_APPLICATIONS = ['NETSCAPE2.0', 'ANIMEXTS1.0', 'ICCRGBG1012']

/** Keeps only a GIF's palettes, frames and timing, up to its trailer. */
export function stripGif(file: Buffer): Buffer | null {
  let at = 13 + paletteBytes(file[10])
  const kept = [file.subarray(0, at)]
  let hasFrame = false
  while (file[at] === FRAME || file[at] === EXTENSION) {
    const isFrame = file[at] === FRAME
    const end = endOfBlocks(file, isFrame ? at + 11 + paletteBytes(file[at + 9]) : at + 2)
    const block = file.subarray(at, end)
    if (isFrame || isKeptExtension(block)) kept.push(block)
    hasFrame ||= isFrame
    at = end
    // Some encoders end a block twice, and decoders read on.
    while (file[at] === 0) at += 1
  }
  if (!hasFrame) return null
  return Buffer.concat(at > file.length ? kept : [...kept, Buffer.from([TRAILER])])
}

function paletteBytes(flags = 0): number {
  return flags & 0x80 ? 6 << (flags & 7) : 0
}

/** Data comes in blocks that each begin with their length, and the last is empty. */
function endOfBlocks(file: Buffer, start: number): number {
  let at = start
  for (let length = file[at]; length; length = file[at]) at += length + 1
  return at + 1
}

function isKeptExtension(block: Buffer): boolean {
  if (block[1] === APPLICATION) return KEPT_APPLICATIONS.includes(block.toString('latin1', 3, 14))
  return block[1] === GRAPHIC_CONTROL
}
