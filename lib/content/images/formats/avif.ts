import { stripItems } from './avif-items'
import { stripTracks } from './avif-tracks'
import { blankAllBut, boxesIn, zeroOutside, type ByteRange } from './boxes'

const KEPT = ['ftyp', 'meta', 'moov', 'mdat']

/** Keeps only an AVIF's picture or animation. The rest is zeroed in place, because the file's tables hold offsets. */
export function stripAvif(original: Buffer): Buffer | null {
  const file = Buffer.from(original)
  const all = boxesIn(file)
  const boxes = all.slice(0, all.findLastIndex(({ type }) => KEPT.includes(type)) + 1)
  const offsetOf = (part: Buffer): number => part.byteOffset - file.byteOffset

  const pixels = boxes.flatMap((box) => {
    if (box.type === 'meta') return [stripItems(box)]
    return box.type === 'moov' ? [stripTracks(box)] : []
  })
  if (pixels.every((ranges) => ranges === null)) return null
  blankAllBut(KEPT, boxes)

  const structure = boxes.map(({ type, whole, data }): ByteRange => {
    const start = offsetOf(whole)
    return [start, type === 'mdat' ? offsetOf(data) : start + whole.length]
  })
  zeroOutside(file, [...structure, ...pixels.flatMap((ranges) => ranges ?? [])])
  const length = boxes.reduce((sum, { whole }) => sum + whole.length, 0)
  return file.subarray(0, length)
}
