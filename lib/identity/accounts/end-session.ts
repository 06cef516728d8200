import type { Runtime } from '@/lib/platform/runtime'

export async function endSession({ db }: Runtime, sessionId: string): Promise<void> {
  await db.client.session.deleteMany({ where: { id: sessionId } })
}
