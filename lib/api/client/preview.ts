import type * as Api from './api-types.js'
import { orNull } from './errors.js'
import { paged, type Paged } from './paged.js'
import { route, type Send } from './transport.js'

/** An instant, or a time on the clocks of an IANA zone. */
export type PreviewTime = string | Date | { wallTime: string; timeZone: string }

type Untimed<Input> = Omit<Input, 'at' | 'wallTime' | 'timeZone'>

/** The site as it will be at one time, as far as the token may know. */
export interface PreviewClient {
  /** What changes in that slot, and the slots either side. */
  outlook: () => Promise<Api.Outlook>
  /** Newest first, without the text. */
  list: (query?: Untimed<Api.ListPreviewPagesInput>) => Paged<Api.PageSummary>
  /** Null if no page will be live at the path. */
  get: (collection: string, path: string, query?: Api.GetLivePageInput) => Promise<Api.LivePage | null>
}

export interface ShareLinksClient {
  /** Its `url` is given this once. */
  create: (documentId: string, input: Api.CreateShareLinkInput) => Promise<Api.NewShareLink>
  /** Those that have not expired, newest first. */
  list: (documentId: string, query?: Api.ListShareLinksInput) => Paged<Api.ShareLink>
  revoke: (documentId: string, linkId: string) => Promise<Api.ShareLink>
}

export function previewClient(send: Send, base: string, time: PreviewTime | undefined): PreviewClient {
  const when = typeof time === 'string' || time instanceof Date ? { at: time } : time
  return {
    outlook: () => send('GET', `${base}/preview`, when),
    list: (query) => paged(send, `${base}/preview/pages`, { ...query, ...when }),
    get: (collection, path, query) =>
      orNull(send('GET', `${base}/preview/page`, { ...query, ...when, collection, path })),
  }
}

export function shareLinksClient(send: Send, base: string): ShareLinksClient {
  const linksOf = (documentId: string): string => base + route`/documents/${documentId}/share-links`
  return {
    create: async (documentId, input) => send('POST', linksOf(documentId), input),
    list: (documentId, query) => paged(send, linksOf(documentId), query),
    revoke: async (documentId, linkId) => send('DELETE', linksOf(documentId) + route`/${linkId}`),
  }
}
