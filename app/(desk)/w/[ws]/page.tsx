import { redirect } from 'next/navigation'
import { openDesk } from '@/app/desk'

export default async function WorkspaceHome({ params }: { params: Promise<{ ws: string }> }): Promise<never> {
  const { workspace } = await openDesk((await params).ws)
  redirect(`/w/${workspace.slug}/documents`)
}
