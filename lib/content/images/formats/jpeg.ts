import { displayExif, EXIF_PREFIX } from './exif'

const [START_OF_IMAGE, END_OF_IMAGE, START_OF_SCAN] = [0xd8, 0xd9, 0xda]
const [APP0, APP1, APP2, APP14] = [0xe0, 0xe1, 0xe2, 0xee]

/** Keeps only the tables and scans of a JPEG's first picture. Any other picture or video after its end is dropped. */
export function stripJpeg(file: Buffer): Buffer | null {
  const kept = [file.subarray(0, 2)]
  let hasScan = false
  for (let at = nextMarker(file, 2); at + 4 <= file.length; at = nextMarker(file, at)) {
    const marker = file.readUInt8(at + 1)
    if (marker === END_OF_IMAGE || marker === START_OF_IMAGE) break
    const segmentEnd = at + 2 + file.readUInt16BE(at + 2)
    const end = marker === START_OF_SCAN ? nextMarker(file, segmentEnd) : segmentEnd
    hasScan ||= marker === START_OF_SCAN

    if (marker >= 0xc0 && marker < APP0) kept.push(file.subarray(at, end))
    else kept.push(...segmentOf(marker, displayPart(marker, file.subarray(at + 4, end))))
    at = end
  }
  return hasScan ? Buffer.concat([...kept, Buffer.from([0xff, END_OF_IMAGE])]) : null
}

/** Passes over a scan's data, where 0xff is followed by 0 or by a restart, and over padding between segments. */
function nextMarker(file: Buffer, from: number): number {
  for (let at = file.indexOf(0xff, from); at >= 0; at = file.indexOf(0xff, at + 1)) {
    const code = file[at + 1] ?? 0
    if (code > 1 && code < 0xff && (code < 0xd0 || code > 0xd7)) return at
  }
  return file.length
}

/** What an application's segment says about how the picture looks. */
function displayPart(marker: number, data: Buffer): Buffer | null {
  const is = (wanted: number, name: string): boolean =>
    marker === wanted && data.toString('latin1', 0, name.length) === name
  // The two zero bytes of padding give the JFIF thumbnail a size of nothing.
  if (is(APP0, 'JFIF\0')) return Buffer.concat([data.subarray(0, 12)], 14)
  if (is(APP2, 'ICC_PROFILE\0')) return data
  if (is(APP14, 'Adobe')) return data.subarray(0, 12)
  const exif = is(APP1, 'Exif\0') && displayExif(data.subarray(EXIF_PREFIX.length))
  return exif ? Buffer.concat([EXIF_PREFIX, exif]) : null
}

function segmentOf(marker: number, data: Buffer | null): Buffer[] {
  if (!data) return []
  const head = Buffer.from([0xff, marker, 0, 0])
  head.writeUInt16BE(data.length + 2, 2)
  return [head, data]
}
