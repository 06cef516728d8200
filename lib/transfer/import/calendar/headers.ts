import { COLUMN_ROLES, type ColumnRole, type ImportOptions } from '@/lib/transfer/import/options'

/** What a column holds: a role that a user can choose, one of WordPress's three, or one of three that name a collection. */
export type Role = ColumnRole | 'localDate' | 'password' | 'type' | 'collection' | 'section' | 'documentId'

/** Each role's column, from 0. */
export type Columns = Partial<Record<Role, number>>

/** The header that the user chose for each role. */
export type ChosenHeaders = NonNullable<ImportOptions['columns']>

/**
 * The headers that are recognised for each role, best first. A name with an underscore counts only as WordPress spells
 * it: in a team's own sheet "Post type" is a how-to or an interview, and "Post name" is a title.
 */
const HEADERS: Record<Role, string> = {
  title:
    'title, post title, page title, article title, blog title, blog post title, content title, headline, ' +
    'working title, titel, titre, titulo, titolo, post name, name, topic, subject, article, post, page',
  slug: 'slug, post_name, url slug, post slug, page slug',
  path: 'path, page path, url path, permalink, url, live url, published url, post url, page url',
  date:
    'post_date_gmt, publish date, publishing date, publication date, published date, pub date, date published, ' +
    'publish date time, publish date and time, publish at, publish on, published at, published on, go live date, ' +
    'go live, live date, scheduled date, schedule date, scheduled for, scheduled at, release date, post date, ' +
    'posting date, date, date time, date and time, datum, fecha, data, planned date, target date, launch date, ' +
    'when, published, due date, due, deadline',
  time:
    'publish time, publishing time, publication time, go live time, scheduled time, release time, post time, ' +
    'posting time, time, time of day, uhrzeit, heure, hora',
  timeZone: 'time zone, tz, zone, zeitzone, fuseau horaire, zona horaria',
  status:
    'status, post status, publish status, publishing status, publication status, content status, article status, ' +
    'workflow status, current status, statut, estado, stato, state, stage',
  body: 'body, post content, post body, body text, markdown, content',
  summary: 'summary, excerpt, post excerpt, standfirst, meta description, description',
  byline: 'byline, author, author name, authors, writer, written by, autor, auteur',
  localDate: 'post_date',
  password: 'post_password, post password, password',
  type: 'post_type',
  collection: 'collection',
  section: 'section, site section, channel, category',
  documentId: 'document id',
}

/** A text's letters and digits, in lower case and without accents. */
export function lettersOf(text: string): string {
  return text
    .slice(0, 200)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}

const KNOWN = new Map<string, { role: Role; rank: number }>()
for (const [role, names] of Object.entries(HEADERS) as [Role, string][]) {
  for (const [rank, name] of names.split(', ').entries()) KNOWN.set(name.replaceAll(' ', ''), { role, rank })
}

/** A note in brackets, or a zone at the end: `Date (dd/mm/yyyy)`, `Time UTC`. */
const NOTE = /[([]([^()[\]]*)[)\]][\s*:]*$|[ _](UTC|GMT|utc|gmt|[ECMP][SD]?T|CES?T)$/

export function noteOf(header: string): string {
  const [, bracketed, zone] = NOTE.exec(header.slice(0, 200)) ?? []
  return (bracketed ?? zone ?? '').trim()
}

export function isWordPressHeader(header: string | undefined, wordpressName: string): boolean {
  return header?.toLowerCase() === wordpressName
}

/** Where a header that the user names is, or -1. */
export function indexOfHeader(headers: string[], name: string): number {
  const loosely = (text: string): string => text.trim().replace(/\s+/g, ' ').toLowerCase()
  const wanted = loosely(name)
  return headers.includes(name) ? headers.indexOf(name) : headers.findIndex((header) => loosely(header) === wanted)
}

/** The user's choices, and for the other roles the best of the headers that are left. */
export function findColumns(headers: string[], chosen: ChosenHeaders): Columns {
  const columns: Columns = {}
  for (const role of COLUMN_ROLES) {
    const index = chosen[role] ? indexOfHeader(headers, chosen[role]) : -1
    if (index >= 0) columns[role] = index
  }

  const taken = new Set(Object.values(columns))
  const known = headers.flatMap((header, index) => {
    const start = header.slice(0, 200)
    const found = KNOWN.get(start.toLowerCase()) ?? KNOWN.get(lettersOf(start.replace(NOTE, '')))
    return found && !taken.has(index) ? [{ ...found, index }] : []
  })
  for (const { role, index } of known.sort((a, b) => a.rank - b.rank)) {
    if (chosen[role as ColumnRole] === undefined) columns[role] ??= index
  }

  const { localDate, ...others } = columns
  if (localDate === undefined || isWordPressHeader(headers[columns.date ?? -1], 'post_date_gmt')) return columns
  return chosen.date === undefined ? { date: localDate, ...others } : others
}

/** What keeps these columns from being a calendar, if anything. */
export function missingColumn(columns: Columns, chosen: ChosenHeaders): 'title' | 'date' | undefined {
  if ((columns.title ?? columns.slug ?? columns.path) === undefined) return 'title'
  if ((columns.date ?? columns.body) === undefined && chosen.date !== null) return 'date'
  return undefined
}
