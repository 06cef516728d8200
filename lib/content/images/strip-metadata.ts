import { task } from '@/lib/platform/threads/task'
import { stripAvif } from './formats/avif'
import { stripGif } from './formats/gif'
import { stripJpeg } from './formats/jpeg'
import { stripPng } from './formats/png'
import { stripWebp } from './formats/webp'
import { imageTypeOf, type ImageType } from './image-type'

const STRIPPERS: Record<ImageType, (file: Buffer) => Buffer | null> = {
  'image/png': stripPng,
  'image/jpeg': stripJpeg,
  'image/gif': stripGif,
  'image/webp': stripWebp,
  'image/avif': stripAvif,
}

/**
 * Strips an image to what it takes to show it. Each format lists the parts to keep, so unknown parts are dropped. The
 * compressed pixels are copied, since encoding them again would cost quality. Null if no picture can be found.
 */
export function stripMetadata(bytes: Uint8Array): Uint8Array<ArrayBuffer> | null {
  const type = imageTypeOf(bytes)
  try {
    const stripped = type && STRIPPERS[type](Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
    return stripped ? new Uint8Array(stripped) : null
  } catch (error) {
    // A table or a header is shorter than it says.
    if (error instanceof RangeError) return null
    throw error
  }
}

export const stripImageTask = task({ name: 'stripImage', lane: 'render', run: stripMetadata })
