// The statement that makes each constraint.
SHOW CONSTRAINTS YIELD createStatement
RETURN createStatement AS statement
