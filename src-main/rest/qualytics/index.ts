import { parseJson, readBodies } from '../bodies';
import type { Routes } from '../family';
import { containers } from './containers';
import { datastores } from './datastores';
import { operations } from './operations';
import { qualityChecks } from './quality-checks';
import { schedules } from './schedules';
import { withExactBatch } from './settings';

/** Qualytics' API for datastores, and the operations that profile and scan them. */
export const qualytics: Routes = (app) => {
  readBodies(app, (text) => parseJson(withExactBatch(text)));
  for (const add of [datastores, containers, qualityChecks, operations, schedules]) add(app);
};
