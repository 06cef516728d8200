import { blank, blankAllBut, boxesIn, dataAt, FieldReader, type Box, type ByteRange } from './boxes'

/** The handler types of tracks that hold frames (two names) or their transparency. */
const PICTURE_HANDLERS = ['pict', 'vide', 'auxv']

/** Leaves in a `moov` box only the tracks of an animation. Gives the places of their frames, or null if it has none. */
export function stripTracks(moov: Box): ByteRange[] | null {
  const boxes = boxesIn(moov.data)
  blankAllBut(['mvhd', 'trak'], boxes)
  zeroDates(dataAt(moov.data, 'mvhd'))

  const frames = boxes.flatMap(({ type, whole, data }) => {
    if (type !== 'trak') return []
    const [media, samples] = [dataAt(data, 'mdia'), dataAt(data, 'mdia', 'minf', 'stbl')]
    const handler = dataAt(media, 'hdlr')?.toString('latin1', 8, 12) ?? ''
    if (!media || !samples || !PICTURE_HANDLERS.includes(handler) || dataAt(data, 'tref', 'thmb')) {
      blank(whole)
      return []
    }
    blankAllBut(['tkhd', 'tref', 'edts', 'mdia'], boxesIn(data))
    blankAllBut(['mdhd', 'hdlr', 'minf'], boxesIn(media))
    zeroDates(dataAt(data, 'tkhd'))
    zeroDates(dataAt(media, 'mdhd'))
    return chunksOf(samples)
  })
  return frames.length > 0 ? frames : null
}

/** Zeroes the creation and modification times with which a movie, track or media header begins. */
function zeroDates(header: Buffer | undefined): void {
  header?.fill(0, 4, new FieldReader(header).version === 0 ? 12 : 20)
}

/** The byte ranges of a track's chunks, from three tables: chunk offsets, frames per chunk, and frame sizes. */
function chunksOf(samples: Buffer): ByteRange[] {
  const [stco, co64, stsc, stsz] = ['stco', 'co64', 'stsc', 'stsz'].map((type) => dataAt(samples, type))
  const table = stco ?? co64
  if (!table || !stsc || !stsz) return []
  const [offsets, runs, sizes] = [new FieldReader(table), new FieldReader(stsc), new FieldReader(stsz)]

  const framesFrom = new Map<number, number>()
  for (let left = runs.next(4); left > 0; left -= 1) {
    framesFrom.set(runs.next(4), runs.next(4))
    // Skips the index of the frames' description.
    runs.next(4)
  }
  const commonSize = sizes.next(4)
  let framesLeft = sizes.next(4)

  const chunks: ByteRange[] = []
  for (let count = offsets.next(4), frames = 0; chunks.length < count; framesLeft -= frames) {
    frames = Math.min(framesFrom.get(chunks.length + 1) ?? frames, framesLeft)
    let length = frames * commonSize
    for (let frame = 0; commonSize === 0 && frame < frames; frame += 1) length += sizes.next(4)
    const start = offsets.next(stco ? 4 : 8)
    chunks.push([start, start + length])
  }
  return chunks
}
