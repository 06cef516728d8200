import { z } from 'zod'
import { localeFieldsSchema } from '@/lib/content/documents/content-schema'
import { documentStandingSchema, documentSummarySchema } from '@/lib/content/documents/document-view'
import { listDocuments, listDocumentsSchema } from '@/lib/content/documents/list-documents'
import { firstLocale } from '@/lib/content/documents/locales'
import { documentIdSchema } from '@/lib/content/documents/read-document'
import { getVersion } from '@/lib/content/documents/versions'
import { listCollections } from '@/lib/editing/collections/list-collections'
import { createDocument, createDocumentSchema } from '@/lib/editing/documents/create-documents'
import { editText, editTextSchema } from '@/lib/editing/documents/edit-text'
import { stopFields } from '@/lib/editing/documents/find-stop'
import { getDocument } from '@/lib/editing/documents/get-document'
import { getWorkspace } from '@/lib/editing/workspaces/get-workspace'
import { workspaceViewSchema } from '@/lib/editing/workspaces/workspace-view'
import { collectionSchema } from '@/lib/identity/access/context'
import { databaseNow } from '@/lib/platform/db/clock'
import { pageSchema } from '@/lib/platform/paging'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isoSchema, localeSchema } from '@/lib/platform/schemas'
import { bodyPart } from './body-part'
import { tool, toolPaging, type Tool } from './tool'

const FIELDS_CHARACTERS = 5_000

export const PAGE_TOOLS: Tool[] = [
  tool({
    name: 'describe_workspace',
    description:
      "Gives the workspace's collections, locales and time zone, whether it is paused, and the time now by its own clock.",
    effect: 'reads',
    input: z.strictObject({}),
    output: workspaceViewSchema.extend({ collections: z.array(collectionSchema), now: isoSchema }),
    run: async (ctx) => ({
      ...(await getWorkspace(ctx)),
      collections: listCollections(ctx),
      now: (await databaseNow(ctx.db.client)).toISOString(),
    }),
  }),
  tool({
    name: 'find_pages',
    description: 'Lists pages without their text, last edited first. Every filter is optional.',
    effect: 'reads',
    input: listDocumentsSchema.extend(toolPaging).strict(),
    output: pageSchema(documentSummarySchema),
    run: listDocuments,
  }),
  tool({
    name: 'read_page',
    description:
      "Gives one locale of a page's current version, of a release's, or of the one named. A long body comes in parts: pass nextOffset as offset.",
    effect: 'reads',
    input: documentIdSchema.extend({
      ...stopFields,
      versionId: idSchema.optional().describe('Such as its liveVersionId'),
      locale: localeSchema.optional(),
      offset: z.int().min(0).default(0),
    }),
    output: documentStandingSchema.extend({
      byline: z.string().nullable(),
      leadImage: z.string().nullable(),
      locale: z.string(),
      locales: z.array(z.string()),
      summary: z.string().nullable(),
      fields: z.record(z.string(), z.unknown()).nullable().describe('Null if they are too large to show'),
      body: z.string(),
      nextOffset: z.int().nullable(),
    }),
    async run(ctx, { documentId, versionId, offset, locale: asked, ...stop }) {
      const current = await getDocument(ctx, { documentId, ...stop })
      const version = versionId ? await getVersion(ctx, { documentId, versionId }) : undefined
      const document = version
        ? {
            ...current,
            ...version,
            id: current.id,
            createdAt: current.createdAt,
            versionId: version.id,
            versionNumber: version.number,
          }
        : current
      const [locale, locales] = [asked ?? firstLocale(ctx, document), Object.keys(document.locales)]
      const text = document.locales[locale]
      if (!text) throw new Refusal('NOT_FOUND', `This page has no ${locale} text. Use ${locales.join(' or ')}.`)
      return {
        ...document,
        ...text,
        locale,
        locales,
        fields: JSON.stringify(text.fields).length > FIELDS_CHARACTERS ? null : text.fields,
        ...bodyPart(text.body, offset),
      }
    },
  }),
  tool({
    name: 'create_page',
    description: "Makes a draft, in the workspace's default locale unless told another. Readers see nothing of it.",
    effect: 'drafts',
    input: createDocumentSchema
      .omit({ locales: true })
      .extend({ locale: localeSchema.optional(), ...localeFieldsSchema.shape }),
    output: documentStandingSchema,
    run(ctx, { locale = ctx.workspace.locales[0] ?? '', title, summary, body, fields, ...rest }) {
      const locales = { [locale]: { title, summary, body, fields } }
      return createDocument(ctx, parseInput(createDocumentSchema, { ...rest, locales }))
    },
  }),
  tool({
    name: 'edit_page',
    description:
      "Saves a new draft with the changes given, and keeps the rest. With release, it changes that release's version instead, " +
      'and adds the page if need be. The live page does not change. An edit to what is scheduled suspends its schedule, or its ' +
      'whole release, until someone confirms it, so there nothing is saved unless confirm is true.',
    effect: 'publishes',
    input: editTextSchema,
    output: z.object({
      saved: z.boolean(),
      suspends: z
        .boolean()
        .describe('Whether it stopped a pending publication or a release or, if it was not saved, would'),
      document: documentStandingSchema,
    }),
    run: editText,
  }),
]
