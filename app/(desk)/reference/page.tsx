import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Reference } from '@/components/reference/reference'
import { describeApi } from '@/lib/api/rest/openapi'
import { getRuntime } from '@/lib/platform/runtime'

export const metadata: Metadata = { title: 'API reference' }

export const dynamic = 'force-dynamic'

/** Needs no sign-in: the OpenAPI document is public too, and names no content. */
export default async function ReferencePage(): Promise<ReactNode> {
  const { settings } = await getRuntime()
  return <Reference api={describeApi(settings.url)} />
}
