"""A club's money: prices, bookings and statements."""
