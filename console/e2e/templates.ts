const MANAGER_APPROVAL = { type: "APPROVAL", assignment: { type: "initiator_manager" } };

/** A form with a field of every type. */
export const buildExpenseTemplate = (name: string) => ({
  name,
  category: "Finance",
  description: "Get back what you have paid for the company.",
  triggerSchema: {
    purpose: { type: "text", label: "Purpose", required: true },
    total: { type: "number", label: "Total in EUR", required: true, min: 0 },
    reference: { type: "integer", label: "Booking number", helpText: "From the confirmation." },
    day: { type: "date", label: "Day of travel" },
    back: { type: "datetime", label: "Back at" },
    class: {
      type: "select",
      label: "Class",
      options: [
        { value: 1, label: "First" },
        { value: 2, label: "Second" },
      ],
    },
    meals: { type: "multiselect", label: "Meals", options: ["Breakfast", "Lunch", "Dinner"] },
    companion: { type: "user", label: "Travelled with" },
    contact: { type: "email", label: "Contact" },
    abroad: { type: "boolean", label: "Abroad" },
    receipt: { type: "file", label: "Receipt" },
    lines: {
      type: "list",
      label: "Lines",
      fields: {
        article: { type: "text", label: "Article", required: true },
        quantity: { type: "integer", label: "Quantity", min: 1, default: 1 },
      },
    },
    notes: { type: "textarea", label: "Notes" },
  },
  steps: [{ name: "Check expenses", ...MANAGER_APPROVAL }],
});

/** A manual task with a checklist, assigned to both Max and Lee. */
export const buildChecklistTemplate = (name: string) => ({
  name,
  steps: [
    {
      name: "Hand over the keys",
      type: "MANUAL_TASK",
      assignment: { type: "user", users: ["max@example.com", "lee@example.com"] },
      config: { checklist: [{ label: "Office key", required: true }, "Locker key"] },
    },
  ],
});

/** An action that fails until the variable `rate` is set. */
export const buildPricingTemplate = (name: string) => ({
  name,
  steps: [
    {
      name: "Work out the price",
      type: "AUTOMATED_ACTION",
      config: {
        actionType: "update_field",
        actionConfig: { fields: { price: "{{ variables.rate * 2 }}" } },
      },
    },
  ],
});

const buildUpdateFieldAction = (fields: object) => ({
  actionType: "update_field",
  actionConfig: { fields },
});

/** A timer followed by a loop whose second item fails. */
export const buildTimerLoopTemplate = (name: string) => ({
  name,
  steps: [
    {
      name: "Cool off",
      type: "TIMER_EVENT",
      config: { timerType: "duration", hours: 48 },
      nextSteps: ["each"],
    },
    {
      id: "each",
      name: "Halve each",
      type: "FOR_EACH",
      config: {
        items: [8, "eight", 4],
        maxFailures: 1,
        actionType: "create_ticket",
        actionConfig: { title: "Half is {{ item / 2 }}" },
      },
    },
  ],
});

/** The first step's compensation fails, because the variable `code` is never set. */
export const buildBookingTemplate = (name: string) => ({
  name,
  steps: [
    {
      name: "Book",
      type: "AUTOMATED_ACTION",
      config: buildUpdateFieldAction({ booked: true }),
      compensate: buildUpdateFieldAction({ released: "{{ variables.code * 1 }}" }),
      nextSteps: ["confirm"],
    },
    { id: "confirm", ...MANAGER_APPROVAL },
  ],
});
