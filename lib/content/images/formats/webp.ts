import { displayExif } from './exif'

const PIXELS = ['VP8 ', 'VP8L', 'ANMF']
const KEPT = [...PIXELS, 'VP8X', 'ALPH', 'ANIM', 'ICCP']

/** The header of an animation frame: its place, size and timing. The frame's own chunks follow. */
const FRAME_HEADER_BYTES = 16

/** The flags in `VP8X` that announce an EXIF chunk and an XMP chunk. */
const [HAS_EXIF, HAS_XMP] = [0x08, 0x04]

interface Chunk {
  type: string
  data: Buffer
}

/** Keeps only a WebP's chunks of pixels, colour and animation, up to the length that it declares. */
export function stripWebp(file: Buffer): Buffer | null {
  const all = chunksIn(file.subarray(12, 8 + file.readUInt32LE(4)))
  const kept = all.filter(({ type }) => KEPT.includes(type))
  if (!kept.some(({ type }) => PIXELS.includes(type))) return null

  const header = kept.find(({ type }) => type === 'VP8X')
  const given = all.find(({ type }) => type === 'EXIF')
  const exif = header && given && displayExif(given.data)
  if (exif) kept.push({ type: 'EXIF', data: exif })
  if (header) {
    header.data = Buffer.from(header.data)
    header.data.writeUInt8((header.data.readUInt8() & ~(HAS_EXIF | HAS_XMP)) | (exif ? HAS_EXIF : 0))
  }
  const chunks = kept.map((chunk) => bytesOf(chunk.type === 'ANMF' ? bareFrame(chunk) : chunk))
  return bytesOf({ type: 'RIFF', data: Buffer.concat([file.subarray(8, 12), ...chunks]) })
}

function bareFrame({ type, data }: Chunk): Chunk {
  const inner = chunksIn(data.subarray(FRAME_HEADER_BYTES)).filter((chunk) => /^(ALPH|VP8[ L])$/.test(chunk.type))
  return { type, data: Buffer.concat([data.subarray(0, FRAME_HEADER_BYTES), ...inner.map(bytesOf)]) }
}

function chunksIn(bytes: Buffer): Chunk[] {
  const chunks: Chunk[] = []
  for (let at = 0; at + 8 <= bytes.length;) {
    const length = bytes.readUInt32LE(at + 4)
    chunks.push({ type: bytes.toString('latin1', at, at + 4), data: bytes.subarray(at + 8, at + 8 + length) })
    at += 8 + length + (length % 2)
  }
  return chunks
}

function bytesOf({ type, data }: Chunk): Buffer {
  const head = Buffer.from(type.padEnd(8), 'latin1')
  head.writeUInt32LE(data.length, 4)
  return Buffer.concat([head, data], 8 + data.length + (data.length % 2))
}
