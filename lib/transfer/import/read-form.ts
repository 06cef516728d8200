import { pipeline } from 'node:stream/promises'
import busboy from 'busboy'
import { z } from 'zod'
import { isRefusal, messageOf, Refusal } from '@/lib/platform/refusal'
import { joinChunks, requestChunks } from '@/lib/platform/streams'

const FIELDS = 50

/** How the API's description names a file in a form. */
export const fileSchema = z.string().meta({ contentMediaType: 'application/octet-stream' })

export interface SentFile {
  name: string
  bytes: Uint8Array
}

export interface Form {
  /** A field with no value counts as not given. */
  fields: Record<string, string>
  files: SentFile[]
}

/** Reads `multipart/form-data`. `Request.formData` has no limit, and holds a file several times over. */
export async function readForm(request: Request, limit: number): Promise<Form> {
  const fields = new Map<string, string>()
  const files: { name: string; chunks: Buffer[] }[] = []
  try {
    const headers = { 'content-type': request.headers.get('content-type') ?? undefined }
    const parser = busboy({ headers, defParamCharset: 'utf8', limits: { fields: FIELDS, files: FIELDS } })
    parser.on('field', (name, value) => value && fields.set(name, value))
    parser.on('file', (field, stream, { filename }) => {
      const chunks: Buffer[] = []
      files.push({ name: filename || field, chunks })
      stream.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', (error) => parser.destroy(error))
    })
    await pipeline(requestChunks(request, limit), parser)
  } catch (error) {
    if (isRefusal(error)) throw error
    throw new Refusal('VALIDATION', `Send this as multipart/form-data, as curl -F does. ${messageOf(error)}.`)
  }
  return {
    fields: Object.fromEntries(fields),
    files: await Promise.all(files.map(async ({ name, chunks }) => ({ name, bytes: await joinChunks(chunks) }))),
  }
}
