import { notFound, redirect } from 'next/navigation'
import { enterDeskPage, type ScreenProps } from '@/app/desk'
import { sectionsOffered } from '@/components/settings/sections'

export default async function SettingsHome({ params }: ScreenProps): Promise<never> {
  const ctx = await enterDeskPage((await params).ws)
  const [first] = sectionsOffered(ctx)
  if (!first) notFound()
  redirect(`/w/${ctx.workspace.slug}/settings/${first.path}`)
}
