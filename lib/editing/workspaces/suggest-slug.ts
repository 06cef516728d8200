import { LIMITS } from '@/lib/platform/limits'

/** A slug made from a name. Empty if the name has no Latin letter or digit. */
export function suggestSlug(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\p{Mark}'’]/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, LIMITS.slugLength)
    .replace(/^-|-$/g, '')
}
