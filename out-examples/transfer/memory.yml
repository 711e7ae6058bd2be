customer_id: { type: text, description: Set once the customer has signed in. }
