import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { batches } from '@/lib/platform/batches'
import { failureOf } from '@/lib/platform/failure'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { Refusal, rethrowForScreen } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { streamOf } from '@/lib/platform/streams'
import { openUpload } from '@/lib/transfer/import/uploads/open-upload'
import { importSource } from './import-source'
import { importOptionsSchema, type ImportOptions } from './options'
import { fileSchema, readForm, type Form } from './read-form'
import { requireImporter } from './require-importer'
import { importResultSchema, type ImportEvent, type ImportResult, type Progress, type TableLayout } from './result'
import type { Source } from './source'

const formSchema = importOptionsSchema.extend({
  file: fileSchema.optional().describe('The file itself'),
  uploadId: idSchema.optional().describe('In place of file, one that was sent in parts'),
  progress: z
    .boolean()
    .optional()
    .describe('Answers in lines of JSON: {progress: {done, total}} as it goes, and last {result} or {error}'),
})

/** The fields that are read as JSON, since a form has only text. */
const JSON_FIELDS = ['dryRun', 'backdate', 'plan', 'approve', 'progress', 'columns']

type ImportForm = ImportOptions & { source: Source; progress?: boolean }

export const importFile = operation({
  input: z.custom<ImportForm>(),
  output: importResultSchema,
  http: {
    method: 'POST',
    path: '/imports',
    summary: 'Preview or import a calendar, Markdown, or a WordPress, Ghost or Presstime export',
    input: formSchema,
    async readForm(ctx, request): Promise<ImportForm> {
      requireImporter(ctx)
      const form = await readForm(request, LIMITS.importRequestBytes)
      const { uploadId, ...options } = parseInput(formSchema, valuesOf(form))
      return { ...options, source: await sourceIn(ctx, form, uploadId) }
    },
  },
  async run(ctx, { source, progress, ...options }): Promise<Response> {
    if (!progress) return streamResponse(piecesOf(await importSource(ctx, source, options)), 'application/json')
    const events = streamImport((onProgress) => importSource(ctx, source, options, onProgress))
    return streamResponse(linesOf(events), 'application/x-ndjson')
  },
})

function valuesOf({ fields }: Form): Record<string, unknown> {
  const values: Record<string, unknown> = { ...fields }
  for (const name of JSON_FIELDS.filter((each) => each in fields)) {
    try {
      values[name] = JSON.parse(name === 'columns' ? `${fields[name]}` : `${fields[name]}`.toLowerCase())
    } catch {
      throw new Refusal('VALIDATION', `${name}: Give ${name === 'columns' ? 'a JSON object' : 'true or false'}.`)
    }
  }
  return values
}

function sourceIn(ctx: Context, { files: [file, another] }: Form, uploadId?: string): Source | Promise<Source> {
  if (another) throw new Refusal('VALIDATION', 'file: Give one file. Several Markdown files go in a zip.')
  if (file && !uploadId) return file
  if (uploadId && !file) return openUpload(ctx, uploadId)
  throw new Refusal('VALIDATION', 'file: Attach the file, as curl -F file=@posts.xml does, or else give an uploadId.')
}

/**
 * Streams the response, because Vercel stops any other kind at 4.5 MB. `X-Accel-Buffering` keeps nginx from delaying
 * progress.
 */
function streamResponse(pieces: Iterator<string> | AsyncIterator<string>, type: string): Response {
  return new Response(streamOf(pieces), {
    headers: { 'Content-Type': type, 'Cache-Control': 'no-store', 'X-Accel-Buffering': 'no' },
  })
}

function* piecesOf({ items, ...rest }: ImportResult): Generator<string> {
  let before = `${JSON.stringify(rest).slice(0, -1)},"items":[`
  for (const batch of batches(items, 1_000)) {
    yield before + JSON.stringify(batch).slice(1, -1)
    before = ','
  }
  yield ']}'
}

async function* linesOf(events: ReadableStream<ImportEvent>): AsyncGenerator<string> {
  const reader = events.getReader()
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield `${JSON.stringify(next.value)}\n`
}

/** Previews or imports a file that was sent in parts, with its progress, for the import screen. */
export const importUpload = operation({
  input: importOptionsSchema.extend({ uploadId: idSchema }),
  desk: 'action',
  async run(ctx, { uploadId, ...options }): Promise<ReadableStream<ImportEvent>> {
    const source = await openUpload(ctx, uploadId)
    return streamImport((onProgress) => importSource(ctx, source, options, onProgress).catch(rethrowForScreen))
  },
})

/** Starts an import and streams its progress and outcome. The import goes on if the stream is cancelled. */
function streamImport(
  run: (onProgress: (progress: Progress) => void) => Promise<ImportResult>,
): ReadableStream<ImportEvent> {
  let isOpen = true
  return new ReadableStream({
    async start(controller) {
      const send = (event: ImportEvent): void => (isOpen ? controller.enqueue(event) : undefined)
      send(await run((progress) => send({ progress })).then((result) => ({ result }), failed))
      if (isOpen) controller.close()
    },
    cancel() {
      isOpen = false
    },
  })
}

function failed(error: unknown): ImportEvent {
  const { code, message, asks, table } = failureOf(error)
  return { error: { code, message, asks, table: table as TableLayout | undefined } }
}
