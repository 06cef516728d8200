export interface LivePage {
  id: string
  path: string
  locale: string
  title: string
  summary: string | null
  /** Presstime has sanitized it. */
  html: string
}

export function setting(name: string): string {
  const value = process.env[name]
  if (!value) throw new Error(`Set ${name} in .env.local.`)
  return value
}

/** One tag for a whole collection, so that a launch's pages and their index change together. */
export function tagOf(collection: string): string {
  return `presstime:${collection}`
}

export function hrefOf(path: string): string {
  return `/${path.split('/').map(encodeURIComponent).join('/')}`
}

/** The newest 50. */
export async function listPages(): Promise<LivePage[]> {
  const list = await read<{ items: LivePage[] }>('')
  if (!list) throw new Error('Presstime has no such workspace or collection. Check .env.local.')
  return list.items
}

/** `href` is percent-encoded. Null if no page is live there. */
export function findPage(href: string): Promise<LivePage | null> {
  return read(href)
}

/** What it reads stays cached until the webhook says that the collection has changed. */
async function read<Answer>(href: string): Promise<Answer | null> {
  const collection = setting('PRESSTIME_COLLECTION')
  const url = `${setting('PRESSTIME_URL')}/api/v1/content/${setting('PRESSTIME_WORKSPACE')}/${collection}${href}`
  const response = await fetch(url, { cache: 'force-cache', next: { tags: [tagOf(collection)] } })
  if (response.status === 404) return null
  if (!response.ok) throw new Error(`Presstime answered ${response.status}.`)
  return (await response.json()) as Answer
}
