'use server'

import { z } from 'zod'
import { addSamples } from '@/lib/transfer/samples/add-samples'
import { removeSamples } from '@/lib/transfer/samples/remove-samples'
import { action } from './action'

export const addSamplesAction = action(z.strictObject({}), addSamples)
export const removeSamplesAction = action(z.strictObject({}), removeSamples)
