const INERT = "script-src 'none'; object-src 'none'; base-uri 'none'"

export const HTML_HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  // The hosted site shares an origin with the desk, so this policy backs up the sanitizer.
  'Content-Security-Policy': `${INERT}; form-action 'none'`,
}

export const HTML_WITH_FORM_HEADERS = { ...HTML_HEADERS, 'Content-Security-Policy': `${INERT}; form-action 'self'` }

/** An image shares its origin with the desk, so a file that is also something else must never run. */
export const IMAGE_HEADERS = { 'Content-Security-Policy': "default-src 'none'; sandbox" }

/** Headers for anything that is not public. Its address may be a secret or name a slot, so no referrer is sent. */
export const PRIVATE_HEADERS = {
  'Cache-Control': 'private, no-store',
  'X-Robots-Tag': 'noindex, nofollow, noarchive',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
}

/** A redirect from an address that is not public. */
export function redirectTo(link: string): Response {
  return new Response(null, { status: 307, headers: { ...PRIVATE_HEADERS, Location: link } })
}
