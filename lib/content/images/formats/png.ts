import { crc32 } from 'node:zlib'
import { displayExif } from './exif'

const PIXELS = 'IHDR PLTE tRNS IDAT IEND pHYs bKGD'
const COLOUR = 'cHRM gAMA iCCP sBIT sRGB cICP mDCV mDCv cLLI cLLi'
const ANIMATION = 'acTL fcTL fdAT'
const KEPT = new Set(`${PIXELS} ${COLOUR} ${ANIMATION}`.split(' '))

/** Keeps only a PNG's chunks of pixels, colour and animation, up to its end. */
export function stripPng(file: Buffer): Buffer | null {
  const kept = [file.subarray(0, 8)]
  let hasPixels = false
  for (let at = 8, type = ''; type !== 'IEND' && at + 8 <= file.length;) {
    const end = at + 12 + file.readUInt32BE(at)
    type = file.toString('latin1', at + 4, at + 8)
    hasPixels ||= type === 'IDAT'
    if (KEPT.has(type)) kept.push(file.subarray(at, end))
    const exif = type === 'eXIf' && displayExif(file.subarray(at + 8, end - 4))
    if (exif) kept.push(chunkOf(type, exif))
    at = end
  }
  return hasPixels ? Buffer.concat(kept) : null
}

function chunkOf(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type, 'latin1'), data], data.length + 12)
  chunk.writeUInt32BE(data.length)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  return chunk
}
