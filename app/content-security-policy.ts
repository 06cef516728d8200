/** The content security policy for one answer of a desk page. The readable site's is in app/site/headers.ts. */
export function deskContentSecurityPolicy(): string {
  const nonce = btoa(crypto.randomUUID())
  // In development, React rebuilds the server's stack traces with eval.
  const development = process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : ''
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${development}`,
    // A nonce cannot cover the style attributes that place menus and size the calendar.
    "style-src 'self' 'unsafe-inline'",
    // The editor's preview shows whatever a page embeds.
    "img-src 'self' data: blob: https: http:",
    "media-src 'self' https: http:",
    "object-src 'none'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    "form-action 'self'",
  ].join('; ')
}
