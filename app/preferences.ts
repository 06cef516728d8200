import { cookies } from 'next/headers'
import { PREFERENCE_COOKIES, themeSchema, type Theme } from '@/components/shell/preferences'
import { zoneRulesDigest } from '@/lib/platform/time/zone-rules'
import { timeZoneSchema } from '@/lib/platform/time/zones'

export async function readPreferences(): Promise<{ theme: Theme; zone: string }> {
  const jar = await cookies()
  return {
    theme: themeSchema.parse(jar.get(PREFERENCE_COOKIES.theme)?.value),
    zone: (await reportedZone()) ?? 'UTC',
  }
}

/** The zone of the server's render: the browser's, or UTC if their rules for it differ, which would break hydration. */
export async function zoneToRenderIn(): Promise<string> {
  const [zone, jar] = await Promise.all([reportedZone(), cookies()])
  return zone && jar.get(PREFERENCE_COOKIES.zoneRules)?.value === zoneRulesDigest(zone) ? zone : 'UTC'
}

/** The browser's time zone, or undefined until it has reported one. */
export async function reportedZone(): Promise<string | undefined> {
  return timeZoneSchema.safeParse((await cookies()).get(PREFERENCE_COOKIES.zone)?.value).data
}
