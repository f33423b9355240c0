import type { App } from './app';

/** The entries of the Steps panel. */
export const steps = (app: App) => app.region('Steps').getByRole('listitem');

/** The message about a step that was just added, by a part of its sentence. */
export const added = (app: App, text: string) =>
  app.page.getByRole('status').filter({ hasText: 'Added' }).filter({ hasText: text });

/** What is drawn of a step's switch, which covers its input. */
export const switchOf = (app: App, number: number) =>
  steps(app)
    .nth(number - 1)
    .locator('label');
