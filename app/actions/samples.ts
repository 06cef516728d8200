'use server'

import { action } from './action'

export const addSamplesAction = action('addSamples')
export const removeSamplesAction = action('removeSamples')
