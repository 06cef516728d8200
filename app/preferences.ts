import { cookies } from 'next/headers'
import { PREFERENCE_COOKIES, themeSchema, type Theme } from '@/components/shell/preferences'
import { timeZoneSchema } from '@/lib/time/zones'

export async function readPreferences(): Promise<{ theme: Theme; zone: string }> {
  const jar = await cookies()
  return {
    theme: themeSchema.parse(jar.get(PREFERENCE_COOKIES.theme)?.value),
    zone: (await reportedZone()) ?? 'UTC',
  }
}

/** Undefined until the browser has reported one. */
export async function reportedZone(): Promise<string | undefined> {
  return timeZoneSchema.safeParse((await cookies()).get(PREFERENCE_COOKIES.zone)?.value).data
}
