import type { Runtime } from '@/lib/runtime/runtime'

export async function endSession({ db }: Runtime, sessionId: string): Promise<void> {
  await db.client.session.deleteMany({ where: { id: sessionId } })
}
