import { Readable } from 'node:stream'
import { crc32 } from 'node:zlib'
import yauzl, { type Entry, type ZipFile } from 'yauzl'
import { yieldToEventLoop } from '@/lib/platform/event-loop'
import { LIMITS } from '@/lib/platform/limits'
import { isRefusal, messageOf, Refusal } from '@/lib/platform/refusal'
import { bytesOf } from '@/lib/platform/streams'
import { formatBytes, quoted } from '@/lib/platform/words'
import type { Source } from './source'

class SourceReader extends yauzl.RandomAccessReader {
  constructor(private readonly source: Source) {
    super()
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const { source } = this
    return Readable.from(
      (async function* () {
        for (let at = start; at < end; at += LIMITS.importPartBytes) {
          yield await source.read(at, Math.min(at + LIMITS.importPartBytes, end))
        }
      })(),
      { objectMode: false },
    )
  }

  /** Reads directly, since yauzl's default makes three streams for each header. */
  override read(into: Buffer, offset: number, length: number, at: number, done: (error: Error | null) => void): void {
    this.source.read(at, at + length).then((bytes) => {
      bytes.copy(into, offset)
      done(bytes.length < length ? new Error('it ends too soon') : null)
    }, done)
  }
}

export async function isZip(source: Source): Promise<boolean> {
  return /^504b0(304|506)/.test((await source.read(0, 4)).toString('hex'))
}

/**
 * Lists a zip's files without unpacking any. yauzl stops at an entry that is larger than it claims, so their sizes
 * can be trusted. Check one's size before reading it.
 */
export async function openZip(source: Source): Promise<Source[]> {
  return orDamaged(source, async () => {
    const zip = await yauzl.fromRandomAccessReaderPromise(new SourceReader(source), source.size, {
      autoClose: false,
      decodeStrings: false,
    })
    if (zip.entryCount > LIMITS.importFiles) throw tooLarge(`${LIMITS.importFiles.toLocaleString('en')} files`)

    const files: Source[] = []
    let unpacked = 0
    for await (const entry of zip.eachEntry()) {
      unpacked += entry.uncompressedSize
      if (unpacked > LIMITS.importUnpackedBytes) throw tooLarge(`${formatBytes(LIMITS.importUnpackedBytes)} unpacked`)
      if (entry.isEncrypted()) throw new Refusal('VALIDATION', 'This zip has a password. Make one without.')
      const file = fileOf(source, zip, entry)
      if (!file.name.endsWith('/')) files.push(file)
      await yieldToEventLoop()
    }
    return files
  })
}

function fileOf(source: Source, zip: ZipFile, entry: Entry): Source {
  // macOS and Linux write names in UTF-8 without the flag that says so, and macOS takes their accents apart.
  const flags = entry.generalPurposeBitFlag | 0x800
  const name = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false).normalize('NFC')
  const unpack = (): Promise<Buffer> =>
    orDamaged(source, async () => {
      const bytes = await bytesOf(await zip.openReadStreamPromise(entry))
      if (crc32(bytes) !== entry.crc32) throw new Error(`${name} fails its checksum`)
      return bytes
    })

  // A file's bytes are kept only while a reader is partway through, so that a zip's images are not all in memory by the
  // end.
  let unpacked: Buffer | undefined
  return {
    name,
    size: entry.uncompressedSize,
    async read(start = 0, end = entry.uncompressedSize) {
      const bytes = unpacked ?? (await unpack())
      unpacked = end < bytes.length ? bytes : undefined
      return bytes.subarray(start, end)
    },
  }
}

async function orDamaged<Result>({ name }: Source, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (isRefusal(error)) throw error
    throw new Refusal('VALIDATION', `${quoted(name)} is damaged or incomplete (${messageOf(error)}). Save it again.`)
  }
}

function tooLarge(limit: string): Refusal {
  return new Refusal(
    'TOO_LARGE',
    `A zip holds at most ${limit}. Leave out what is not a page or an image, or split it.`,
  )
}
