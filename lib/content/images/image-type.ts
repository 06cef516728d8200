import { LIMITS } from '@/lib/platform/limits'
import { formatBytes } from '@/lib/platform/words'

/** How each format begins, in hexadecimal. SVG is left out, because it can hold scripts. */
const SIGNATURES = {
  'image/png': /^89504e470d0a1a0a.{8}49484452/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
  'image/avif': /^.{8}66747970617669(66|73)/,
}

export type ImageType = keyof typeof SIGNATURES

export const IMAGE_TYPES = Object.keys(SIGNATURES) as ImageType[]

export const IMAGE_TOO_LARGE = `An image holds at most ${formatBytes(LIMITS.imageBytes)}. Scale it down or compress it.`

/** Detects an image's type from its bytes, since a name or a declared type can say anything. */
export function imageTypeOf(bytes: Uint8Array): ImageType | undefined {
  const start = Array.from(bytes.subarray(0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('')
  return IMAGE_TYPES.find((type) => SIGNATURES[type].test(start))
}
