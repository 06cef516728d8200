export const ASKED_PATH_HEADER = 'x-presstime-asked-path'

const HERE = 'http://presstime.invalid'

/** Where to go after signing in: the path asked for if it is on this site, and otherwise home. */
export function returnPath(asked: unknown): string {
  if (typeof asked !== 'string' || !asked.startsWith('/') || !URL.canParse(asked, HERE)) return '/'
  const { origin, pathname, search } = new URL(asked, HERE)
  // `/.//example.com` is on this site, but its resolved path would lead a browser off it.
  return origin === HERE && !pathname.startsWith('//') ? pathname + search : '/'
}
