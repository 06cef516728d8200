import type * as Api from './api-types.js'
import { paged, type Paged } from './paged.js'
import { shareLinksClient, type ShareLinksClient } from './preview.js'
import type { Timed } from './time.js'
import { route, type Send } from './transport.js'

/** A call that can send a release out names the `fingerprint` that its author saw, and throws `CONFLICT` if that has changed. */
export interface ReleasesClient {
  /** With a `state` other than `live`, in the order that they go out. Otherwise newest first. */
  list: (query?: Api.ListReleasesInput) => Paged<Api.Release>
  get: (id: string) => Promise<Api.Release>
  /** It has no items and no date yet. */
  create: (input: Api.CreateReleaseInput) => Promise<Api.Release>
  /** Changes its name or note, which suspends nothing. */
  update: (id: string, input: Api.UpdateReleaseInput) => Promise<Api.Release>
  /** The versions that were saved in it stay in their documents' history. */
  delete: (id: string, input?: Api.DeleteReleaseInput) => Promise<{ id: string }>
  /** Each with its problems. */
  items: (id: string, query?: Api.ListReleaseItemsInput) => Paged<Api.ReleaseItem>
  /** Pins the drafts of many pages or, with `action: 'unpublish'`, adds their takedowns. */
  addItems: (id: string, input: Api.AddReleaseItemsInput) => Promise<Api.AddedItems>
  /** Pins one version of a page, or its takedown, in place of what the release had for it. */
  putItem: (id: string, documentId: string, input: Api.PutReleaseItemInput) => Promise<Api.ReleaseItem>
  /** The item as it was. */
  removeItem: (id: string, documentId: string, input?: Api.RemoveReleaseItemInput) => Promise<Api.ReleaseItem>
  /** Arms it for a time, or moves it. It throws while a problem blocks it. */
  schedule: (id: string, input: Timed<Api.ScheduleReleaseInput>) => Promise<Api.Release>
  /** Arms it again with the edits that suspended it, or approves someone else's request. Its instant stays. */
  confirm: (id: string, input: Api.ConfirmReleaseInput) => Promise<Api.Release>
  /** Sends it out now, or as soon as it is approved and built. */
  publish: (id: string, input: Api.PublishReleaseInput) => Promise<Api.Release>
  /** What is ready keeps its time, and the rest becomes a new release with no date. */
  split: (id: string, input: Api.SplitReleaseInput) => Promise<Api.Split>
  /** Takes its date away, and keeps its items. */
  cancel: (id: string, input?: Api.CancelReleaseInput) => Promise<Api.Release>
  shareLinks: ShareLinksClient<Api.CreateReleaseShareLinkInput>
}

/** `base` is the workspace's path in the API. */
export function releasesClient(send: Send, base: string): ReleasesClient {
  const release = (id: string): string => base + route`/releases/${id}`
  const item = (id: string, documentId: string): string => release(id) + route`/items/${documentId}`
  return {
    list: (query) => paged(send, `${base}/releases`, query),
    get: async (id) => send('GET', release(id)),
    create: (input) => send('POST', `${base}/releases`, input),
    update: async (id, input) => send('PATCH', release(id), input),
    delete: async (id, input) => send('DELETE', release(id), input),
    items: (id, query) => paged(send, `${release(id)}/items`, query),
    addItems: async (id, input) => send('POST', `${release(id)}/items`, input),
    putItem: async (id, documentId, input) => send('PUT', item(id, documentId), input),
    removeItem: async (id, documentId, input) => send('DELETE', item(id, documentId), input),
    schedule: async (id, input) => send('PUT', `${release(id)}/schedule`, input),
    confirm: async (id, input) => send('POST', `${release(id)}/confirm`, input),
    publish: async (id, input) => send('POST', `${release(id)}/publish`, input),
    split: async (id, input) => send('POST', `${release(id)}/split`, input),
    cancel: async (id, input) => send('DELETE', `${release(id)}/schedule`, input),
    shareLinks: shareLinksClient(send, `${base}/releases`),
  }
}
