import { expect, onTestFinished, test } from 'vitest'
import { useDatabase } from '@/test/database'
import { openDesk } from '@/test/desk'
import { acquireLease } from './lease'

const database = useDatabase()

test("a workspace's lease goes to no second holder until it has run out", async () => {
  const { runtime, admin } = await openDesk(database.db)
  async function acquire() {
    const lease = await acquireLease(runtime, admin.workspace.id, crypto.randomUUID())
    if (lease) onTestFinished(lease.release)
    return lease
  }
  expect(await acquire()).not.toBeNull()
  expect(await acquire()).toBeNull()
  await database.db.client.$executeRaw`UPDATE leases SET expires_at = utc_now()`
  expect(await acquire()).not.toBeNull()
})
