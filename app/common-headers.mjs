/** Headers that next.config.mjs adds to Next.js's answers, and that an answer given before Next.js must have too. */

export const OUTSIDE_SITE_HEADERS = {
  'X-Frame-Options': 'DENY',
  'Permissions-Policy': 'camera=(), microphone=(), geolocation=(), payment=(), usb=()',
}

export const SAME_ORIGIN_REFERRER = { 'Referrer-Policy': 'same-origin' }
