import { crc32 } from 'node:zlib'

/** Two pixels wide and one high. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGPwDrq2YNl/AArmA7lw4f3hAAAAAElFTkSuQmCC',
  'base64',
)

/** `PNG`'s picture in a file of any size. The padding is in a chunk of pixels, so that it is stored too. */
export function pngOfSize(size: number, fill = 0) {
  const chunk = Buffer.alloc(size - PNG.length, fill)
  chunk.writeUInt32BE(chunk.length - 12)
  chunk.write('IDAT', 4)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  return Buffer.concat([PNG.subarray(0, -12), chunk, PNG.subarray(-12)])
}
