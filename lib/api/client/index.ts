import type * as Api from './api-types.js'
import { collectionClient, type CollectionClient } from './collection.js'
import { orNull } from './errors.js'
import { transferClient, type TransferClient } from './imports.js'
import { paged, type Paged } from './paged.js'
import {
  previewClient,
  shareLinksClient,
  type PreviewClient,
  type PreviewTime,
  type ShareLinksClient,
} from './preview.js'
import { releasesClient, type ReleasesClient } from './releases.js'
import type { Timed } from './time.js'
import { route, transport, type TransportOptions } from './transport.js'
import { webhooksClient, type WebhooksClient } from './webhooks.js'

export type * from './api-types.js'
export type { CollectionClient } from './collection.js'
export { PresstimeError, type ErrorCode } from './errors.js'
export type { ImportInput, ImportProgress, TransferClient } from './imports.js'
export type { Page, Paged } from './paged.js'
export type { PreviewClient, PreviewTime, ShareLinksClient } from './preview.js'
export type { ReleasesClient } from './releases.js'
export type { Time } from './time.js'
export type { WebhooksClient } from './webhooks.js'

export interface ClientOptions extends TransportOptions {
  /** The workspace's slug. */
  workspace: string
}

export interface Client extends TransferClient {
  collection: (path: string) => CollectionClient
  /** With no time, the site now. */
  preview: (time?: PreviewTime) => PreviewClient
  shareLinks: ShareLinksClient
  releases: ReleasesClient
  documents: {
    /** Last edited first, without the text. */
    list: (query?: Api.ListDocumentsInput) => Paged<Api.DocumentSummary>
    /** The draft or, with `release`, that release's version. */
    get: (id: string, query?: Api.GetDocumentInput) => Promise<Api.Document>
    create: (input: Api.CreateDocumentInput) => Promise<Api.Document>
    /** All are made, or none. */
    createMany: (documents: Api.CreateDocumentInput[]) => Promise<Api.Document[]>
    /** Saves a new draft, which suspends what had pinned the draft. With `release`, it changes that release only. */
    save: (id: string, input: Api.SaveDocumentInput) => Promise<Api.Document>
    /** `published` publishes it now. */
    changeStatus: (id: string, input: Api.ChangeStatusInput) => Promise<Api.Document>
    unpublish: (id: string) => Promise<Api.Document>
    delete: (id: string) => Promise<{ id: string }>
    /** Newest first, without the text. */
    versions: (id: string, query?: Api.ListVersionsInput) => Paged<Api.VersionSummary>
    version: (id: string, versionId: string) => Promise<Api.Version>
    /** The live version, the pending changes in order of time, and the draft. */
    timeline: (id: string) => Promise<Api.TimelineStop[]>
    /** Brings the change to its base into a version. Overlaps throw `CONFLICT` with `conflicts`, which `choices` settles. */
    merge: (id: string, input: Api.MergeDocumentInput) => Promise<Api.Document>
  }
  corrections: {
    /** Publishes an edited copy of the live version, unless it must wait for a second person or a build. */
    create: (id: string, input: Api.CorrectLiveInput) => Promise<Api.Document>
    /** The one that is waiting, or null. */
    get: (id: string) => Promise<Api.Schedule | null>
    approve: (id: string, input: Api.ApproveCorrectionInput) => Promise<Api.Schedule>
    cancel: (id: string, input?: Api.CancelScheduleInput) => Promise<Api.Schedule | null>
  }
  schedules: {
    /** Earliest first. */
    list: (query?: Api.ListSchedulesInput) => Paged<Api.Schedule>
    /** Schedules many pages in one slot or, with `release`, as one release. It only previews unless `dryRun` is false. */
    bulk: (input: Timed<Api.ScheduleManyInput>) => Promise<Api.BulkResult>
    /** Confirms or cancels many, page by page. It only previews unless `dryRun` is false. */
    review: (input: Api.ReviewSelectionInput) => Promise<Api.Review>
  }
  deployments: {
    /** Newest first. */
    list: (query?: Api.ListDeploymentsInput) => Paged<Api.Deployment>
    get: (id: string) => Promise<Api.Deployment>
    pages: (id: string, query?: Api.ListDeploymentPagesInput) => Paged<Api.DeploymentPage>
    /** On a built site, what its build printed. */
    log: (id: string) => Promise<string>
    retry: (id: string) => Promise<Api.Deployment>
    /** Puts its pages back as they were. With `dryRun` it only previews. */
    revert: (id: string, input?: Api.RevertDeploymentInput) => Promise<Api.Revert>
    /** These take the id of an undo that waits for a second person. */
    approve: (id: string) => Promise<Api.Deployment>
    cancel: (id: string) => Promise<Api.Deployment>
  }
  /** Holds all of the workspace's schedules. Changes by hand go on. */
  pause: () => Promise<Api.Pause>
  /** Whatever is past its instant then needs re-confirmation. */
  resume: () => Promise<Api.Resumed>
  getPause: () => Promise<Api.Pause>
  webhooks: WebhooksClient
  /** The inbox of the token's owner. */
  notices: {
    /** Newest first. */
    list: (query?: Api.ListNoticesInput) => Paged<Api.Notice>
    /** Without `ids`, the whole inbox. */
    mark: (input: Api.MarkNoticesInput) => Promise<{ changed: number }>
    choices: () => Promise<Api.NoticeChoices>
    /** What is left out stays as it is. */
    choose: (kinds: Api.ChooseNoticesInput['kinds']) => Promise<Api.NoticeChoices>
  }
  /** Any other call, by its path below the workspace, such as `/audit`. */
  request: <Answer = unknown>(method: string, path: string, input?: object) => Promise<Answer>
}

export function createClient({ workspace, ...options }: ClientOptions): Client {
  const { send, open } = transport(options)
  const base = route`/api/v1/workspaces/${workspace}`
  const document = (id: string): string => base + route`/documents/${id}`
  const deployment = (id: string): string => base + route`/deployments/${id}`

  return {
    ...transferClient(send, open, base),
    collection: (path) => collectionClient(send, workspace, path),
    preview: (time) => previewClient(send, base, time),
    shareLinks: shareLinksClient(send, `${base}/documents`),
    releases: releasesClient(send, base),
    documents: {
      list: (query) => paged(send, `${base}/documents`, query),
      get: async (id, query) => send('GET', document(id), query),
      create: (input) => send('POST', `${base}/documents`, input),
      createMany: async (documents) =>
        (await send<{ items: Api.Document[] }>('POST', `${base}/documents/batch`, { documents })).items,
      save: async (id, input) => send('PUT', document(id), input),
      changeStatus: async (id, input) => send('POST', `${document(id)}/status`, input),
      unpublish: async (id) => send('POST', `${document(id)}/unpublish`),
      delete: async (id) => send('DELETE', document(id)),
      versions: (id, query) => paged(send, `${document(id)}/versions`, query),
      version: async (id, versionId) => send('GET', document(id) + route`/versions/${versionId}`),
      timeline: async (id) => (await paged<Api.TimelineStop>(send, `${document(id)}/timeline`)).items,
      merge: async (id, input) => send('POST', `${document(id)}/merge`, input),
    },
    corrections: {
      create: async (id, input) => send('POST', `${document(id)}/corrections`, input),
      get: async (id) => orNull(send('GET', `${document(id)}/corrections/pending`), 'schedule'),
      approve: async (id, input) => send('POST', `${document(id)}/corrections/pending/confirm`, input),
      cancel: async (id, input) => orNull(send('DELETE', `${document(id)}/corrections/pending`, input), 'schedule'),
    },
    schedules: {
      list: (query) => paged(send, `${base}/schedules`, query),
      bulk: (input) => send('POST', `${base}/schedules/bulk`, input),
      review: (input) => send('POST', `${base}/schedules/review`, input),
    },
    deployments: {
      list: (query) => paged(send, `${base}/deployments`, query),
      get: async (id) => send('GET', deployment(id)),
      pages: (id, query) => paged(send, `${deployment(id)}/pages`, query),
      log: async (id) => (await send<{ log: string }>('GET', `${deployment(id)}/log`)).log,
      retry: async (id) => send('POST', `${deployment(id)}/retry`),
      revert: async (id, input) => send('POST', `${deployment(id)}/revert`, input),
      approve: async (id) => send('POST', `${deployment(id)}/approve`),
      cancel: async (id) => send('POST', `${deployment(id)}/cancel`),
    },
    pause: () => send('PUT', `${base}/pause`),
    resume: () => send('DELETE', `${base}/pause`),
    getPause: () => send('GET', `${base}/pause`),
    webhooks: webhooksClient(send, base),
    notices: {
      list: (query) => paged(send, `${base}/notices`, query),
      mark: (input) => send('POST', `${base}/notices/mark`, input),
      choices: () => send('GET', `${base}/notices/choices`),
      choose: (kinds) => send('PATCH', `${base}/notices/choices`, { kinds }),
    },
    request: (method, path, input) => send(method, base + path, input),
  }
}
