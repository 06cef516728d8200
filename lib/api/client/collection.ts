import type * as Api from './api-types.js'
import { orNull } from './errors.js'
import { paged, type Paged } from './paged.js'
import type { Timed } from './time.js'
import { route, type Send } from './transport.js'

export interface CollectionClient {
  /** Makes a draft. */
  create: (input: Omit<Api.CreateDocumentInput, 'collection'>) => Promise<Api.Document>
  /** Last edited first, without the text. */
  list: (query?: Omit<Api.ListDocumentsInput, 'collection'>) => Paged<Api.DocumentSummary>
  /** Arms the version named for a time. A document that has a schedule is rescheduled. */
  schedulePublish: (id: string, input: Timed<Api.SchedulePublishInput>) => Promise<Api.Schedule>
  /** Arms a suspended schedule on the version named, or approves someone else's request. Its instant stays. */
  confirmScheduledPublish: (id: string, input: Api.ConfirmScheduleInput | string) => Promise<Api.Schedule>
  /** The schedule as it was, or null if there was none. Given what was seen of it, a change since is refused. */
  cancelScheduledPublish: (id: string, input?: Api.CancelScheduleInput) => Promise<Api.Schedule | null>
  getScheduledPublish: (id: string) => Promise<Api.Schedule | null>
  /** Where a second person is wanted: the version goes out as soon as they approve it. */
  requestPublish: (id: string, input: Api.RequestPublishInput) => Promise<Api.Schedule>
  /** Arms a takedown for a time. A document that has one has it moved. */
  scheduleUnpublish: (id: string, input: Timed<Api.ScheduleUnpublishInput, 'unpublishAt'>) => Promise<Api.Schedule>
  /** Approves someone else's takedown. */
  confirmScheduledUnpublish: (id: string, input?: Api.ApproveTakedownInput) => Promise<Api.Schedule>
  /** The takedown as it was, or null if there was none. */
  cancelScheduledUnpublish: (id: string, input?: Api.CancelScheduleInput) => Promise<Api.Schedule | null>
  getScheduledUnpublish: (id: string) => Promise<Api.Schedule | null>
  /** What readers get, newest first. */
  listLive: (query?: Api.ListLivePagesInput) => Paged<Api.LivePage>
  /** Null if no page is live at the path. */
  getLive: (path: string, query?: Api.GetLivePageInput) => Promise<Api.LivePage | null>
}

export function collectionClient(send: Send, workspace: string, collection: string): CollectionClient {
  const documents = route`/api/v1/workspaces/${workspace}/documents`
  const content = route`/api/v1/content/${workspace}/${collection}`
  const takedown = (id: string): string => documents + route`/${id}/unpublish-schedule`

  return {
    create: (input) => send('POST', documents, { ...input, collection }),
    list: (query) => paged(send, documents, { ...query, collection } as Api.ListDocumentsInput),
    schedulePublish: async (id, input) => send('PUT', documents + route`/${id}/schedule`, input),
    confirmScheduledPublish: async (id, input) =>
      send(
        'POST',
        documents + route`/${id}/schedule/confirm`,
        typeof input === 'string' ? { expectedVersionId: input } : input,
      ),
    cancelScheduledPublish: async (id, input) =>
      orNull(send('DELETE', documents + route`/${id}/schedule`, input), 'schedule'),
    getScheduledPublish: async (id) => orNull(send('GET', documents + route`/${id}/schedule`), 'schedule'),
    requestPublish: async (id, input) => send('POST', documents + route`/${id}/schedule/request`, input),
    scheduleUnpublish: async (id, input) => send('PUT', takedown(id), input),
    confirmScheduledUnpublish: async (id, input) => send('POST', `${takedown(id)}/confirm`, input),
    cancelScheduledUnpublish: async (id, input) => orNull(send('DELETE', takedown(id), input), 'schedule'),
    getScheduledUnpublish: async (id) => orNull(send('GET', takedown(id)), 'schedule'),
    listLive: (query) => paged(send, content, query),
    getLive: async (path, query) =>
      orNull(
        send(
          'GET',
          content +
            path
              .split('/')
              .map((part) => route`/${part}`)
              .join(''),
          query,
        ),
      ),
  }
}
