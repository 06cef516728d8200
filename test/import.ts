import { expect } from 'vitest'
import { getDocument } from '@/lib/editing/documents/get-document'
import { findWorkspace, type Context } from '@/lib/identity/access/context'
import { importSource } from '@/lib/transfer/import/import-source'
import type { ImportOptions } from '@/lib/transfer/import/options'
import { sourceOf, type Source } from '@/lib/transfer/import/source'
import { zipFiles } from '@/lib/transfer/import/zip-files'
import type { RulesDesk } from './rules'

export const fileOf = (name: string, text: string | Buffer) => sourceOf(name, Buffer.from(text))

export const csvOf = (...lines: string[]) => fileOf('calendar.csv', lines.join('\n'))

/** A Markdown file with these lines of YAML in front. */
export const post = (keys: string, body = 'Text.') => `---\n${keys}\n---\n${body}`

export async function zipOf(files: Record<string, string | Buffer>): Promise<Source> {
  const zip = await zipFiles(
    Object.entries(files).map(([path, data]) => ({ path, blob: new Blob([data as BlobPart]) })),
  )
  return sourceOf(zip.name, Buffer.from(await zip.arrayBuffer()))
}

export const savedFrom = async (response: Response, name = 'export.zip') =>
  sourceOf(name, Buffer.from(await response.arrayBuffer()))

type Options = ImportOptions & { by?: Context }

/** Imports into `news`, as the desk's Editor unless someone else is named. */
export function importsOn(desk: RulesDesk) {
  async function call(source: Source, { by = desk.editor, ...options }: Options) {
    // Read afresh, as for each request, since a test may have changed their rules.
    const { collections } = (await findWorkspace(desk.db.client, { slug: desk.slug }))!
    return importSource({ ...by, collections }, source, { collection: 'news', ...options })
  }

  return {
    call,

    /** Previews and then imports, expecting the preview to change nothing and to foretell each row. */
    async run(source: Source, options: Options = {}) {
      let preview!: Awaited<ReturnType<typeof call>>
      await desk.expectNoChange(async () => (preview = await call(source, options)))
      const result = await call(source, { ...options, dryRun: false, expectedFingerprint: preview.fingerprint })
      const withoutIds = ({ items }: typeof result) => items.map((item) => ({ ...item, documentId: undefined }))
      expect(withoutIds(result)).toEqual(withoutIds(preview))
      return result
    },

    /** Expects another import of the file to leave every row as it is. */
    async again(source: Source, options: Options = {}) {
      let result!: Awaited<ReturnType<typeof call>>
      await desk.expectNoChange(async () => (result = await call(source, { ...options, dryRun: false })))
      return result
    },

    async at(path: string) {
      const where = { workspaceId: desk.editor.workspace.id, current: { path } }
      const { id } = await desk.db.client.document.findFirstOrThrow({ where })
      return getDocument(desk.editor, { documentId: id })
    },
  }
}

export const outcomes = ({ items }: { items: { outcome: string }[] }) => items.map(({ outcome }) => outcome)
