import { isUuid } from '@/lib/platform/schemas'

const PREFIX = 'urn:presstime:ci-trust:'

/** Each trust has its own audience, so that an OIDC token names one trust and is of no use to any other service. */
export function audienceOf(trustId: string): string {
  return PREFIX + trustId
}

export function trustIdIn(audience: unknown): string | undefined {
  return [audience]
    .flat()
    .filter((each): each is string => typeof each === 'string' && each.startsWith(PREFIX))
    .map((each) => each.slice(PREFIX.length))
    .find(isUuid)
}
