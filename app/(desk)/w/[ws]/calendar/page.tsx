import type { Metadata } from 'next'
import { createLoader } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { readPreferences } from '@/app/preferences'
import { Calendar } from '@/components/calendar/calendar'
import { VIEW_PARAMS } from '@/components/calendar/filters'
import { periodOf } from '@/components/calendar/period'
import { databaseNow } from '@/lib/platform/db/clock'
import { dayOf } from '@/lib/platform/time/wall-time'

export const metadata: Metadata = { title: 'Calendar' }

const loadViewParams = createLoader(VIEW_PARAMS)

export default async function CalendarPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const { ws } = await params
  const [{ db }, { view, date }, { zone }] = await Promise.all([
    enterDeskPage(ws),
    loadViewParams(searchParams),
    readPreferences(),
  ])
  const { from, days } = periodOf(view ?? 'month', date ?? dayOf(await databaseNow(db.client), zone))
  return <Calendar first={await preload(ws, 'getCalendar', { from, days, timeZone: zone })} />
}
