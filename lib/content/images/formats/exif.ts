const [ASCII, SHORT, LONG] = [2, 3, 4]

const ORIENTATION = 0x0112
const EXIF_DIRECTORY = 0x8769
const COLOUR_SPACE = 0xa001
const INTEROP_DIRECTORY = 0xa005
const INTEROP_INDEX = 0x0001

/** How a camera marks Adobe RGB when it embeds no profile. */
const UNCALIBRATED = 0xffff
const ADOBE_RGB = Buffer.from('R03\0', 'latin1')

/** What comes before the TIFF header in a JPEG, and by some writers' mistake in other formats. */
export const EXIF_PREFIX = Buffer.from('Exif\0\0', 'latin1')

/** A tag whose value fits in its entry's four bytes. */
type Entry = [tag: number, type: number, count: number, value: number]

/** EXIF written anew, with only what decides how the picture looks. Null if the defaults say the same. */
export function displayExif(exif: Buffer): Buffer | null {
  const { orientation, isAdobeRgb } = readDisplay(exif.indexOf(EXIF_PREFIX) === 0 ? exif.subarray(6) : exif)
  const first: Entry[] = orientation >= 2 && orientation <= 8 ? [[ORIENTATION, SHORT, 1, orientation]] : []
  if (!isAdobeRgb) return first.length > 0 ? tiffOf([first]) : null

  const second = 8 + directoryBytes(first.length + 1)
  return tiffOf([
    [...first, [EXIF_DIRECTORY, LONG, 1, second]],
    [
      [COLOUR_SPACE, SHORT, 1, UNCALIBRATED],
      [INTEROP_DIRECTORY, LONG, 1, second + directoryBytes(2)],
    ],
    [[INTEROP_INDEX, ASCII, 4, ADOBE_RGB.readUInt32BE()]],
  ])
}

/** Reads the orientation and the colour space. Damaged EXIF does not spoil its picture, so a read out of bounds gives 0. */
function readDisplay(tiff: Buffer): { orientation: number; isAdobeRgb: boolean } {
  const isLittleEndian = tiff.toString('latin1', 0, 2) === 'II'
  const read = (at: number, size: number): number => {
    if (at === 0 || at + size > tiff.length) return 0
    return isLittleEndian ? tiff.readUIntLE(at, size) : tiff.readUIntBE(at, size)
  }
  /** Where a tag's value is, or 0. */
  function find(directory: number, tag: number): number {
    const end = Math.min(directory + 2 + 12 * read(directory, 2), tiff.length)
    for (let at = directory + 2; at < end; at += 12) if (read(at, 2) === tag) return at + 8
    return 0
  }

  const first = read(4, 4)
  const exif = read(find(first, EXIF_DIRECTORY), 4)
  const index = find(read(find(exif, INTEROP_DIRECTORY), 4), INTEROP_INDEX)
  return {
    orientation: read(find(first, ORIENTATION), 2),
    isAdobeRgb: ADOBE_RGB.equals(tiff.subarray(index, index + 4)),
  }
}

function directoryBytes(entries: number): number {
  return 2 + 12 * entries + 4
}

function tiffOf(directories: Entry[][]): Buffer {
  const written = directories.map((entries) => {
    const bytes = Buffer.alloc(directoryBytes(entries.length))
    let at = bytes.writeUInt16BE(entries.length)
    for (const [tag, type, count, value] of entries) {
      at = bytes.writeUInt32BE(count, bytes.writeUInt16BE(type, bytes.writeUInt16BE(tag, at)))
      bytes.writeUIntBE(value, at, type === SHORT ? 2 : 4)
      at += 4
    }
    return bytes
  })
  return Buffer.concat([Buffer.from('MM\0*\0\0\0\x08', 'latin1'), ...written])
}
