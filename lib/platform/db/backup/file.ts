import { randomUUID } from 'node:crypto'
import { createReadStream, createWriteStream, renameSync, rmSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import { z } from 'zod'
import { SetupError } from '@/lib/platform/config/settings'
import { syncPath } from '@/lib/platform/db/embedded/disk'
import { messageOf } from '@/lib/platform/refusal'

export const FORMAT = 1

const headerSchema = z.object({
  presstimeBackup: z.literal(FORMAT),
  madeAt: z.string(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
})
const rowsSchema = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string().nullable())),
})
const endSchema = z.object({ sequences: z.record(z.string(), z.string()), total: z.int() })
const lineSchema = z.union([rowsSchema, headerSchema, endSchema])

/** A backup is gzipped JSON lines: a header, any number of batches of rows, and an end. */
export type Line = z.output<typeof lineSchema>
export type Header = z.output<typeof headerSchema>
export type Rows = z.output<typeof rowsSchema>
export type End = z.output<typeof endSchema>

/** Writes to a temporary file and renames it once it is on the disk, so that a failure leaves an earlier backup intact. */
export async function writeLines(file: string, lines: AsyncIterable<Line>, signal?: AbortSignal): Promise<void> {
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) throw new Error('it is not an ordinary file')
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`
  async function* text(): AsyncGenerator<string> {
    for await (const line of lines) yield `${JSON.stringify(line)}\n`
  }
  try {
    await pipeline(text, createGzip(), createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }), { signal })
    renameSync(draft, file)
    await syncPath(dirname(file))
  } finally {
    rmSync(draft, { force: true })
  }
}

export async function* readLines(file: string, signal?: AbortSignal): AsyncGenerator<Line> {
  const source = createReadStream(file)
  const text = source.pipe(createGunzip()).setEncoding('utf8')
  source.on('error', (error) => text.destroy(new SetupError(`${file} cannot be read: ${error.message}.`)))
  try {
    // `readline` would read on while a batch loads, and queue up to 1,024 of them.
    let open = ''
    for await (const chunk of text as AsyncIterable<string>) {
      signal?.throwIfAborted()
      const [first = '', ...others] = chunk.split('\n')
      open += first
      for (const next of others) {
        yield parseLine(file, open)
        open = next
      }
    }
  } catch (error) {
    throw error instanceof SetupError || signal?.aborted ? error : damaged(file, messageOf(error))
  } finally {
    source.destroy()
  }
}

/** Checks that a backup is complete. It reads the whole file, because gzip's checksum comes last. */
export async function checkFile(file: string, signal?: AbortSignal): Promise<Header & End> {
  let header: Header | undefined
  let last: Line | undefined
  let total = 0
  for await (const line of readLines(file, signal)) {
    if (!last && 'migrations' in line) header = line
    if ('rows' in line) total += line.rows.length
    last = line
  }
  if (!header) throw damaged(file, 'it has no header')
  if (!last || !('total' in last) || last.total !== total) throw damaged(file, 'rows are missing')
  return { ...header, ...last }
}

function parseLine(file: string, text: string): Line {
  const value: unknown = JSON.parse(text)
  const line = lineSchema.safeParse(value)
  if (line.success) return line.data
  if (z.object({ presstimeBackup: z.number().gt(FORMAT) }).safeParse(value).success) {
    throw new SetupError(`${file} is in the format of a newer release, so upgrade Presstime to restore it.`)
  }
  throw damaged(file, 'a line is of no known kind')
}

function damaged(file: string, cause: string): SetupError {
  return new SetupError(`${file} is cut short, damaged or not a Presstime backup (${cause}), so use another copy.`)
}
