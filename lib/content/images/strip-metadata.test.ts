import fc from 'fast-check'
import sharp, { type Sharp } from 'sharp'
import { expect, test } from 'vitest'
import { ANIMATED_AVIF, hasMetadata, PHOTO } from '@/test/photos'
import { boxesIn, dataAt } from './formats/boxes'
import { stripMetadata } from './strip-metadata'

const XMP = '<x:xmpmeta xmlns:x="adobe:ns:meta/">SECRET</x:xmpmeta>'
const EXIF = { IFD0: { Make: 'ExampleCam' }, IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '10/1 20/1 30/1' } }

const latin1 = (text: string) => Buffer.from(text, 'latin1')
const strip = (file: Buffer) => Buffer.from(stripMetadata(file)!)
const insert = (file: Buffer, at: number, text: string) =>
  Buffer.concat([file.subarray(0, at), latin1(text), file.subarray(at)])

function noise(seed = 1) {
  const bytes = Uint8Array.from({ length: 24 * 16 * 4 }, (_, index) => (index * index * seed + 7) % 251)
  return sharp(bytes, { raw: { width: 24, height: 16, channels: 4 } })
}
const tagged = (image: Sharp) => image.withMetadata({ orientation: 6 }).withIccProfile('p3').withExif(EXIF).withXmp(XMP)
const frames = async () =>
  sharp(await Promise.all([1, 2].map((n) => noise(n).png().toBuffer())), { join: { animated: true } })
const TIMING = { delay: [100, 300], loop: 3 }

const IMAGES: Record<string, () => Promise<Buffer>> = {
  'a photograph': async () => PHOTO,
  'a progressive JPEG with a comment, IPTC and two kinds of thumbnail': async () =>
    insert(
      await tagged(noise()).jpeg({ progressive: true }).toBuffer(),
      2,
      '\xff\xe0\0\x16JFIF\0\x01\x01\0\0\x01\0\x01\x02\x01SECRET\xff\xe0\0\x0dJFXX\0SECRET\xff\xfe\0\x08SECRET\xff\xed\0\x08SECRET',
    ),
  'a JPEG for print': () => noise().toColourspace('cmyk').withExif(EXIF).jpeg().toBuffer(),
  'a PNG': () => tagged(noise()).png().toBuffer(),
  'a WebP': () => tagged(noise()).webp().toBuffer(),
  'an animated WebP': async () => (await frames()).withExif(EXIF).withXmp(XMP).webp(TIMING).toBuffer(),
  'an animated GIF': async () => {
    const gif = await (await frames()).gif(TIMING).toBuffer()
    return insert(gif, gif.length - 1, '!\xfe\x06SECRET\0!\xff\x0bXMP DataXMP\x06SECRET\0')
  },
  'an AVIF': () => tagged(noise()).avif({ effort: 0 }).toBuffer(),
}

async function looks(file: Buffer) {
  const { width, height, orientation = 1, icc, pages, delay, loop, hasAlpha } = await sharp(file).metadata()
  const pixels = await sharp(file, { animated: true }).raw().toBuffer()
  return { width, height, orientation, icc, pages, delay, loop, hasAlpha, pixels: pixels.toString('base64') }
}

test.each(Object.entries(IMAGES))('%s loses its metadata and what trails it, and looks the same', async (_, make) => {
  const original = await make()
  const stripped = strip(Buffer.concat([original, PHOTO]))

  expect([hasMetadata(original), hasMetadata(stripped)]).toEqual([true, false])
  expect(await looks(stripped)).toEqual(await looks(original))
  // A header, and a directory whose one entry is the orientation.
  expect((await sharp(stripped).metadata()).exif?.length ?? 0).toBeLessThanOrEqual(32)
  expect(strip(stripped).equals(stripped)).toBe(true)
})

test('an animated AVIF keeps its frames where its tables say that they are', () => {
  const stripped = strip(ANIMATED_AVIF)
  expect([hasMetadata(ANIMATED_AVIF), hasMetadata(stripped)]).toEqual([true, false])

  const framesOf = (file: Buffer) => {
    const table = (type: string) => dataAt(file, 'moov', 'trak', 'mdia', 'minf', 'stbl', type)!
    const start = table('stco').readUInt32BE(8)
    return file.subarray(start, start + table('stsz').readUInt32BE(12) + table('stsz').readUInt32BE(16))
  }
  expect(framesOf(stripped)).toEqual(framesOf(ANIMATED_AVIF))
  expect(boxesIn(stripped).map(({ type }) => type)).toEqual(['ftyp', 'meta', 'free', 'moov', 'mdat'])
})

test('a camera’s mark for Adobe RGB stays, since nothing else says what the colours mean', async () => {
  const exif = { ...EXIF, IFD4: { InteroperabilityIndex: 'R03' } }
  const stripped = strip(await noise().withExif(exif).jpeg().toBuffer())
  expect([stripped.includes('R03\0'), hasMetadata(stripped)]).toEqual([true, false])
})

test('a damaged file is stripped or holds no picture, and never throws', async () => {
  const files = [ANIMATED_AVIF, ...(await Promise.all(Object.values(IMAGES).map((make) => make())))]
  const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x7f, 0xff)), { maxLength: 6 })
  fc.assert(
    fc.property(fc.constantFrom(...files), damage, fc.option(fc.nat()), (file, changes, cut) => {
      const damaged = Buffer.from(file.subarray(0, cut === null ? undefined : cut % file.length))
      for (const [at, value] of changes) damaged[at % Math.min(damaged.length, 900)] = value
      expect(stripMetadata(damaged)?.length ?? 0).toBeLessThanOrEqual(damaged.length + 16)
    }),
    { seed: 8, numRuns: 2000 },
  )
})
