import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { batches } from '@/lib/platform/batches'
import { callerGone } from '@/lib/platform/db/pool/caller'
import { failureOf } from '@/lib/platform/failure'
import { LIMITS } from '@/lib/platform/limits'
import { parseInput } from '@/lib/platform/parse'
import { Refusal, rethrowForScreen } from '@/lib/platform/refusal'
import { idSchema } from '@/lib/platform/schemas'
import { streamOf } from '@/lib/platform/streams'
import { openUpload } from '@/lib/transfer/import/uploads/open-upload'
import { importSource } from './import-source'
import { importOptionsSchema, type ImportOptions } from './options'
import { fileSchema, readForm, type Form, type SentFile } from './read-form'
import { requireImporter } from './require-importer'
import { importResultSchema, type ImportEvent, type ImportResult, type Progress, type TableLayout } from './result'
import { sourceOf, type Source } from './source'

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

type ImportForm = ImportOptions & { file: SentFile | { uploadId: string }; progress?: boolean }

export const importFile = operation({
  input: z.custom<ImportForm>(),
  output: importResultSchema,
  heavy: 'import',
  http: {
    method: 'POST',
    path: '/imports',
    summary: 'Preview or import a calendar, Markdown, or a WordPress, Ghost or Presstime export',
    input: formSchema,
    async readForm(ctx, request): Promise<ImportForm> {
      requireImporter(ctx)
      const form = await readForm(request, LIMITS.importRequestBytes)
      const { uploadId, ...options } = parseInput(formSchema, valuesOf(form))
      return { ...options, file: fileIn(form, uploadId) }
    },
  },
  async run(ctx, { file, progress, ...options }): Promise<Response> {
    const source = 'bytes' in file ? sourceOf(file.name, file.bytes) : await openUpload(ctx, file.uploadId)
    if (progress) return streamResponse(streamImport(ctx, source, options), 'application/x-ndjson')
    return streamResponse(streamOf(piecesOf(await importSource(ctx, source, options))), 'application/json')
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

function fileIn({ files: [file, another] }: Form, uploadId?: string): ImportForm['file'] {
  if (another) throw new Refusal('VALIDATION', 'file: Give one file. Several Markdown files go in a zip.')
  if (file && !uploadId) return file
  if (uploadId && !file) return { uploadId }
  throw new Refusal('VALIDATION', 'file: Attach the file, as curl -F file=@posts.xml does, or else give an uploadId.')
}

/**
 * Streams the response, because Vercel stops any other kind at 4.5 MB. `X-Accel-Buffering` keeps nginx from delaying
 * progress.
 */
function streamResponse(body: ReadableStream<Uint8Array>, type: string): Response {
  return new Response(body, {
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

/** Previews or imports a file that was sent in parts, with its progress, for the import screen. */
export const importUpload = operation({
  input: importOptionsSchema.extend({ uploadId: idSchema }),
  desk: 'action',
  heavy: 'import',
  async run(ctx, { uploadId, ...options }): Promise<ReadableStream<Uint8Array>> {
    return streamImport(ctx, await openUpload(ctx, uploadId), options, rethrowForScreen)
  },
})

/**
 * Starts an import, and streams each `ImportEvent` as a line of JSON. If the stream is cancelled a preview stops at its
 * next batch, and an import goes on. Cancelling resolves when either has ended, so that it keeps its turn until then.
 */
function streamImport(
  ctx: Context,
  source: Source,
  options: ImportOptions,
  reword?: (error: unknown) => never,
): ReadableStream<Uint8Array> {
  let isCancelled = false
  let ended: Promise<void>
  async function run(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const send = (text: string): void => (isCancelled ? undefined : controller.enqueue(Buffer.from(text)))
    const sendEvent = (event: ImportEvent): void => send(`${JSON.stringify(event)}\n`)
    const onProgress = (progress: Progress): void => {
      if (isCancelled && options.dryRun !== false) throw callerGone()
      sendEvent({ progress })
    }
    try {
      const result = await importSource(ctx, source, options, onProgress).catch(reword)
      send('{"result":')
      for (const piece of piecesOf(result)) send(piece)
      send('}\n')
    } catch (error) {
      sendEvent(failed(error))
    }
    if (!isCancelled) controller.close()
  }

  return new ReadableStream({
    start: (controller) => void (ended = run(controller)),
    cancel: () => ((isCancelled = true), ended),
  })
}

function failed(error: unknown): ImportEvent {
  const { code, message, asks, table } = failureOf(error)
  return { error: { code, message, asks, table: table as TableLayout | undefined } }
}
